package io.partita.template.module;

import io.partita.template.value.Arguments;
import io.partita.template.value.Members;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Python's {@code re}. */
final class RegexModule {
    static final ModuleObject MODULE = new ModuleObject("re", flags(), functions());

    private static final String SPECIAL = "()[]{}?*+-|^$\\.&~# \t\n\r\013\f";

    private RegexModule() {}

    private static Map<String, Object> flags() {
        Map<String, Object> flags = new HashMap<>(Map.of("NOFLAG", 0L));
        for (RegexFlag flag : RegexFlag.values()) {
            flags.put(flag.name(), flag.bit());
            flags.put(flag.letter().toUpperCase(Locale.ROOT), flag.bit());
        }
        return flags;
    }

    private static Members<String> functions() {
        Members<String> functions = new Members<String>()
                .add("compile(pattern, flags)", (_, given) -> pattern(given))
                .add("escape(pattern)", (_, given) -> escape(given.string("pattern")));
        for (String name : List.of("search", "match", "fullmatch", "findall", "finditer")) {
            delegate(functions, name, "pattern, string, flags");
        }
        delegate(functions, "split", "pattern, string, maxsplit, flags");
        delegate(functions, "sub", "pattern, repl, string, count, flags");
        delegate(functions, "subn", "pattern, repl, string, count, flags");
        return functions;
    }

    /** Adds a function that compiles its pattern and calls the pattern's method of the same name. */
    private static void delegate(Members<String> functions, String name, String parameters) {
        functions.add(name + "(" + parameters + ")", (_, given) -> {
            Map<String, @Nullable Object> rest = new HashMap<>(given.values());
            rest.keySet().removeAll(Set.of("pattern", "flags"));
            return ((TemplateFunction) pattern(given).attribute(name)).call(new Arguments(new ArrayList<>(), rest));
        });
    }

    private static PyPattern pattern(Arguments.Bound given) {
        return given.get("pattern") instanceof PyPattern compiled
                ? compiled
                : RegexTranslator.compile(given.string("pattern"), given.integer("flags", 0));
    }

    private static String escape(String text) {
        return Text.join(
                "",
                text.codePoints()
                        .mapToObj(Character::toString)
                        .map(character -> SPECIAL.contains(character) ? "\\" + character : character));
    }
}
