package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Undefined;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code cycler()} gives: its values in turn, over and over. */
final class Cycler implements TemplateObject {
    private final List<@Nullable Object> values;
    private int position;

    Cycler(Arguments arguments) {
        values = arguments.positional();
        if (values.isEmpty()) {
            throw new PartitaException("cycler() needs at least one value");
        }
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "current" -> values.get(position);
            case "next" -> (TemplateFunction) _ -> next();
            case "reset" -> (TemplateFunction) _ -> Mutable.none(() -> position = 0);
            default -> Undefined.ABSENT;
        };
    }

    @Override
    public String typeName() {
        return "Cycler";
    }

    private @Nullable Object next() {
        Object current = values.get(position);
        position = (position + 1) % values.size();
        return current;
    }
}
