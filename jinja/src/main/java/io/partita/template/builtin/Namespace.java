package io.partita.template.builtin;

import io.partita.template.value.TemplateObject;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code namespace()} gives: the one object whose attributes {@code set} can assign, from any scope. */
public final class Namespace implements TemplateObject {
    private final Map<@Nullable Object, @Nullable Object> attributes;

    Namespace(Map<@Nullable Object, @Nullable Object> attributes) {
        this.attributes = attributes;
    }

    public void assign(String name, @Nullable Object value) {
        attributes.put(name, value);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return attributes.getOrDefault(name, Undefined.ABSENT);
    }

    @Override
    public String typeName() {
        return "Namespace";
    }

    @Override
    public String str() {
        return "<Namespace " + Values.repr(attributes) + ">";
    }
}
