package io.partita.compile;

import io.partita.project.Signature;
import io.partita.template.Globals;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Undefined;
import org.jspecify.annotations.Nullable;

/** Names that a template reaches as {@code space.name}, {@code space['name']} or {@code space.get('name')}. */
record Namespace(String typeName, Globals members) implements TemplateObject {
    @Override
    public @Nullable Object attribute(String name) {
        Object member = members.lookup(name);
        if (member instanceof Undefined && name.equals("get")) {
            return Signature.of("get(key, default)", call -> {
                Object found = item(call.get("key"));
                return found instanceof Undefined ? call.get("default", null) : found;
            });
        }
        return member;
    }

    @Override
    public @Nullable Object item(@Nullable Object key) {
        return key instanceof String name ? members.lookup(name) : Undefined.ABSENT;
    }
}
