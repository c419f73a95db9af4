package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.FormatSpecification;
import io.partita.template.value.Limits;
import io.partita.template.value.PyComparison;
import io.partita.template.value.Text;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code str.format}. */
final class BraceFormat {
    private static final Pattern FIELD = Pattern.compile(
            "\\{\\{|}}|\\{([^{}!:.\\[]*+)((?:\\.\\w++|\\[[^]]++])*+)(?:!([rs]))?(?::((?:[^{}]|\\{[^{}]*+})*+))?}|[{}]");
    private static final Pattern STEP = Pattern.compile("\\.(\\w+)|\\[([^]]+)]");
    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

    private final List<@Nullable Object> positional;
    private final @Nullable Object named;
    private long nextIndex;
    private boolean numbered;

    private BraceFormat(List<@Nullable Object> positional, @Nullable Object named) {
        this.positional = positional;
        this.named = named;
    }

    static String format(String format, Arguments arguments) {
        return new BraceFormat(arguments.positional(), arguments.keywords()).expand(format);
    }

    static String formatMap(String format, @Nullable Object mapping) {
        return new BraceFormat(new ArrayList<>(), mapping).expand(format);
    }

    private String expand(String format) {
        return Text.replaceAll(FIELD, format, this::field);
    }

    private String field(MatchResult field) {
        if (field.group(1) == null) {
            if (field.group().length() == 1) {
                throw new PartitaException("the format has a single '" + field.group() + "'; write a brace twice");
            }
            return field.group().substring(1);
        }
        Limits.spend(5);
        Limits.checkSize(field.group(2).length());
        Limits.spend(field.group(2).length());
        Object value = argument(field.group(1));
        for (MatchResult step : STEP.matcher(field.group(2)).results().toList()) {
            String key = step.group(2);
            value = key == null
                    ? Lookup.attribute(value, step.group(1))
                    : Lookup.item(value, INDEX.matcher(key).matches() ? Long.valueOf(key) : key);
        }
        if (field.group(3) != null) {
            value = field.group(3).equals("r") ? Values.repr(value) : Values.str(value);
        }
        return FormatSpecification.format(value, field.group(4) == null ? "" : expand(field.group(4)));
    }

    private @Nullable Object argument(String name) {
        if (!name.isEmpty() && !INDEX.matcher(name).matches()) {
            if (!PyComparison.IN.holds(name, named)) {
                throw new PartitaException("format() has no value for {" + name + "}");
            }
            return Lookup.item(named, name);
        }
        long index = name.isEmpty() ? nextIndex++ : Long.parseLong(name);
        numbered |= !name.isEmpty();
        if (numbered && nextIndex > 0) {
            throw new PartitaException("a format cannot mix {} with numbered fields");
        }
        if (index >= positional.size()) {
            throw new PartitaException("format() has no value for field number " + index);
        }
        return positional.get((int) index);
    }
}
