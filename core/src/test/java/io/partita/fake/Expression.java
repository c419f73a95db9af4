package io.partita.fake;

import java.util.function.Function;

/** @param name that of the column which it gives in a select list */
record Expression(String name, Function<Scope, String> type, Function<Scope, Object> value) {
    static final Expression TRUE = constant("boolean", true);

    static Expression of(String type, Function<Scope, Object> value) {
        return new Expression("_col", _ -> type, value);
    }

    static Expression constant(String type, Object value) {
        return of(type, _ -> value);
    }

    /** Another expression of this one's type. */
    Expression alike(Function<Scope, Object> other) {
        return new Expression("_col", type, other);
    }

    Object in(Scope scope) {
        return value.apply(scope);
    }

    boolean holds(Scope scope) {
        return Boolean.TRUE.equals(in(scope));
    }

    static int compare(Object one, Object other) {
        return one instanceof Long number ? number.compareTo((Long) other) : ((String) one).compareTo((String) other);
    }
}
