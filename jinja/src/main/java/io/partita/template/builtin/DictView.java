package io.partita.template.builtin;

import io.partita.template.value.Keys;
import io.partita.template.value.Operand;
import io.partita.template.value.PyComparison;
import io.partita.template.value.PyOperator;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live keys, values or items of a dict. */
record DictView(String typeName, Map<?, ?> map) implements Operand {

    @Override
    public String str() {
        return typeName + "(" + Values.repr(elements()) + ")";
    }

    @Override
    public List<@Nullable Object> elements() {
        return switch (typeName) {
            case "dict_keys" -> Values.elements(map);
            case "dict_values" -> Values.elements(map.values());
            default -> DictMethods.items(map);
        };
    }

    @Override
    public @Nullable Boolean has(@Nullable Object wanted) {
        return typeName.equals("dict_keys") ? Keys.contains(map.keySet(), wanted) : null;
    }

    @Override
    public int length() {
        return map.size();
    }

    @Override
    public boolean truthy() {
        return !map.isEmpty();
    }

    @Override
    public Object apply(PyOperator operator, @Nullable Object right) {
        return operator == PyOperator.SUBTRACT && isSetLike()
                ? operator.apply(SetMethods.create(this), SetMethods.create(right))
                : Undefined.ABSENT;
    }

    @Override
    public @Nullable Integer order(@Nullable Object other) {
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DictView view
                && isSetLike()
                && view.isSetLike()
                && map.size() == view.map.size()
                && elements().stream().allMatch(element -> PyComparison.IN.holds(element, view));
    }

    @Override
    public int hashCode() {
        return map.size();
    }

    private boolean isSetLike() {
        return !typeName.equals("dict_values");
    }
}
