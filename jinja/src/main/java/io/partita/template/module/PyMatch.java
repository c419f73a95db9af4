package io.partita.template.module;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.Numbers;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Text;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One match of a pattern in {@code text}. */
record PyMatch(PyPattern pattern, String text, MatchResult result) implements TemplateObject {
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:g<(\\w+)>|([1-9]\\d?)|(.?))");
    private static final Members<PyMatch> METHODS = new Members<PyMatch>()
            .addVariadic("group", PyMatch::group)
            .add("groups(default)", (self, given) -> self.groups(given.get("default", null)))
            .add("groupdict(default)", (self, given) -> self.namedGroups(given.get("default", null)))
            .add(
                    "start(group)",
                    (self, given) -> self.span(given.get("group", 0L)).getFirst())
            .add(
                    "end(group)",
                    (self, given) -> self.span(given.get("group", 0L)).getLast())
            .add("span(group)", (self, given) -> self.span(given.get("group", 0L)))
            .add("expand(template)", (self, given) -> self.expand(given.string("template")));

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "string" -> text;
            case "re" -> pattern;
            default -> METHODS.bind(this, name);
        };
    }

    @Override
    public @Nullable Object item(@Nullable Object key) {
        return Limits.charge(result.group(number(key)));
    }

    @Override
    public String typeName() {
        return "re.Match";
    }

    @Override
    public String str() {
        return "<re.Match object; span=" + Values.repr(span(0L)) + ", match="
                + Text.head(Values.repr(result.group()), 50) + ">";
    }

    Tuple groups(@Nullable Object fallback) {
        List<@Nullable Object> groups = new ArrayList<>();
        for (int number = 1; number <= result.groupCount(); number++) {
            groups.add(groupOr(number, fallback));
        }
        return Tuple.copyOf(groups);
    }

    /** What {@code findall} lists: the match, its only group, or all of its groups. */
    Object found() {
        return result.groupCount() > 1 ? groups("") : requireNonNullElse(result.group(result.groupCount()), "");
    }

    String expand(String template) {
        return Text.replaceAll(ESCAPE, template, escape -> {
            Limits.spend(10);
            String group = escape.group(1) == null ? escape.group(2) : escape.group(1);
            return group == null
                    ? character(escape.group(3))
                    : requireNonNullElse(
                            result.group(number(group.matches("\\d{1,9}") ? Long.valueOf(group) : group)), "");
        });
    }

    private static String character(String escape) {
        if (escape.matches("[abfnrtv\\\\]")) {
            return String.valueOf("\007\b\f\n\r\t\013\\".charAt("abfnrtv\\".indexOf(escape)));
        }
        if (escape.matches("[a-zA-Z0]?")) {
            throw new PartitaException("the replacement has a bad escape \\" + escape);
        }
        return "\\" + escape;
    }

    private @Nullable Object group(Arguments arguments) {
        List<@Nullable Object> groups = new ArrayList<>(arguments.positional());
        groups.replaceAll(this::item);
        return groups.isEmpty() ? result.group() : groups.size() == 1 ? groups.getFirst() : Tuple.copyOf(groups);
    }

    private Object namedGroups(@Nullable Object fallback) {
        Map<String, @Nullable Object> groups = new LinkedHashMap<>();
        pattern.names().forEach((name, number) -> groups.put(name, groupOr(number, fallback)));
        return groups;
    }

    private @Nullable Object groupOr(int number, @Nullable Object fallback) {
        Limits.spend(1);
        String group = result.group(number);
        return group == null ? fallback : Limits.charge(group);
    }

    private Tuple span(@Nullable Object group) {
        int number = number(group);
        Limits.copy(result.end(number));
        return result.start(number) < 0
                ? Tuple.of(-1L, -1L)
                : Tuple.of((long) text.codePointCount(0, result.start(number)), (long)
                        text.codePointCount(0, result.end(number)));
    }

    private int number(@Nullable Object group) {
        long number = group instanceof String name ? pattern.names().getOrDefault(name, -1) : Numbers.toIndex(group);
        if (number < 0 || number > result.groupCount()) {
            throw new PartitaException("the pattern has no group " + Values.repr(group));
        }
        return (int) number;
    }
}
