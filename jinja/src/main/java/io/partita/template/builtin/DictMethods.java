package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Keys;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The methods of dicts. */
final class DictMethods {
    static final Members<Map<@Nullable Object, @Nullable Object>> ALL = new Members<
                    Map<@Nullable Object, @Nullable Object>>()
            .add("get(key, default)", (map, given) -> Keys.get(map, given.get("key"), given.get("default", null)))
            .add("keys", (map, _) -> new DictView("dict_keys", map))
            .add("values", (map, _) -> new DictView("dict_values", map))
            .add("items", (map, _) -> new DictView("dict_items", map))
            .add("copy", (map, _) -> copy(map))
            .add("clear", (map, _) -> Mutable.none(map::clear))
            .add("pop(key, default)", DictMethods::pop)
            .add("popitem", (map, _) -> popItem(map))
            .add("setdefault(key, default)", DictMethods::setDefault)
            .add("fromkeys(keys, value)", (_, given) -> fromKeys(given))
            .addVariadic("update", DictMethods::update);

    private DictMethods() {}

    /** Python's {@code dict(mapping or pairs, **keywords)}. */
    static Map<@Nullable Object, @Nullable Object> create(Arguments arguments) {
        if (arguments.positional().size() > 1) {
            throw new PartitaException("a dict is made from at most one positional argument");
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object source : arguments.positional()) {
            Values.requireDefined(source);
            for (Object pair : isMapping(source) ? items(source) : Values.elements(source)) {
                List<@Nullable Object> parts = Values.elements(pair);
                if (parts.size() != 2) {
                    throw new PartitaException("a dict is made from pairs, but one element has length " + parts.size());
                }
                Keys.put(map, parts.get(0), parts.get(1));
            }
        }
        map.putAll(arguments.keywords());
        return map;
    }

    private static Object copy(Map<?, ?> map) {
        Limits.spend(map.size());
        return new LinkedHashMap<@Nullable Object, @Nullable Object>(map);
    }

    static boolean isMapping(@Nullable Object value) {
        return value instanceof Map || (value instanceof TemplateObject object && object.isMapping());
    }

    /** The key and value of each entry, as tuples. */
    static List<@Nullable Object> items(@Nullable Object mapping) {
        if (!isMapping(mapping)) {
            Values.requireDefined(mapping);
            throw new PartitaException("expected a dict, not " + Values.typeName(mapping));
        }
        List<@Nullable Object> items = Values.elements(mapping);
        Limits.spend(items.size());
        items.replaceAll(key ->
                Tuple.of(key, mapping instanceof Map<?, ?> map ? map.get(key) : Lookup.item(mapping, key)));
        return items;
    }

    private static @Nullable Object pop(Map<@Nullable Object, @Nullable Object> map, Arguments.Bound given) {
        if (Keys.contains(map.keySet(), given.get("key"))) {
            return map.remove(Keys.stored(map.keySet(), given.get("key")));
        }
        if (!given.has("default")) {
            throw new PartitaException("the dict has no key " + Values.repr(given.get("key")));
        }
        return given.get("default");
    }

    private static Object popItem(Map<?, ?> map) {
        if (map.isEmpty()) {
            throw new PartitaException("popitem from an empty dict");
        }
        Object key = map instanceof SequencedMap<?, ?> ordered
                ? ordered.sequencedKeySet().getLast()
                : Values.elements(map).getLast();
        return Tuple.of(key, map.remove(key));
    }

    private static @Nullable Object setDefault(Map<@Nullable Object, @Nullable Object> map, Arguments.Bound given) {
        Object value = Keys.get(map, given.get("key"), given.get("default", null));
        Keys.put(map, given.get("key"), value);
        return value;
    }

    static Object fromKeys(Arguments.Bound given) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        Values.elements(given.get("keys")).forEach(key -> Keys.put(map, key, given.get("value", null)));
        return map;
    }

    private static @Nullable Object update(Map<@Nullable Object, @Nullable Object> map, Arguments arguments) {
        create(arguments).forEach((key, value) -> Keys.put(map, key, value));
        return null;
    }
}
