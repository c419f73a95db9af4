package io.partita.template.value;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The named operations on one kind of value: the methods of a type, or filters and tests with their subject. */
public final class Members<T extends @Nullable Object> {
    private static final int STEPS_PER_CALL = 2;

    private final Map<String, Member<T, Arguments>> members = new HashMap<>();

    /** An operation on {@code self}. */
    @FunctionalInterface
    public interface Member<S extends @Nullable Object, A> {
        @Nullable
        Object apply(S self, A arguments);
    }

    /** Adds an operation that is declared like {@code "split(sep, maxsplit)"}, or by its name if it has no parameters. */
    public Members<T> add(String declaration, Member<T, Arguments.Bound> member) {
        Signature signature = Signature.parse(declaration);
        return addVariadic(signature.name(), (self, arguments) -> member.apply(self, signature.bind(arguments)));
    }

    /** Adds an operation that takes any arguments. */
    public Members<T> addVariadic(String name, Member<T, Arguments> member) {
        members.put(name, member);
        return this;
    }

    public Members<T> alias(String existing, String... names) {
        for (String name : names) {
            members.put(name, requireNonNull(members.get(existing)));
        }
        return this;
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(members.keySet());
    }

    /** The operation as a {@link TemplateFunction} on {@code self}, or {@link Undefined#ABSENT}. */
    public Object bind(T self, String name) {
        Member<T, Arguments> member = members.get(name);
        return member == null
                ? Undefined.ABSENT
                : (TemplateFunction) arguments -> {
                    Limits.spend(STEPS_PER_CALL);
                    return member.apply(self, arguments);
                };
    }
}
