package io.partita.template.value;

import com.google.common.collect.AbstractIterator;
import io.partita.base.PartitaException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Python's view of a template value. */
public final class Values {
    private Values() {}

    public static String str(@Nullable Object value) {
        return switch (value) {
            case String text -> text;
            case Undefined _ -> "";
            case BigDecimal decimal -> decimal.toString();
            case TemplateObject object -> object.str();
            case null, default -> repr(value);
        };
    }

    public static String repr(@Nullable Object value) {
        return Repr.of(value);
    }

    public static boolean truthy(@Nullable Object value) {
        return switch (value) {
            case null -> false;
            case Boolean flag -> flag;
            case String text -> !text.isEmpty();
            case Undefined _ -> false;
            case BigDecimal decimal -> decimal.signum() != 0;
            case Number number -> number.doubleValue() != 0;
            case TemplateObject object -> object.truthy();
            case Collection<?> collection -> !collection.isEmpty();
            case Map<?, ?> map -> !map.isEmpty();
            default -> true;
        };
    }

    public static boolean equal(@Nullable Object left, @Nullable Object right) {
        return PyComparison.equal(left, right);
    }

    public static String typeName(@Nullable Object value) {
        return switch (value) {
            case null -> "NoneType";
            case Boolean _ -> "bool";
            case String _ -> "str";
            case Double _ -> "float";
            case BigDecimal _ -> "Decimal";
            case Number _ -> "int";
            case Undefined _ -> "Undefined";
            case TemplateObject object -> object.typeName();
            case Tuple _ -> "tuple";
            case List<?> _ -> "list";
            case Set<?> _ -> "set";
            case Map<?, ?> _ -> "dict";
            case TemplateFunction _ -> "function";
            default -> "object";
        };
    }

    public static int length(@Nullable Object value) {
        return switch (value) {
            case String text -> Text.length(text);
            case Undefined _ -> 0;
            case TemplateObject object -> object.length();
            case Collection<?> collection -> collection.size();
            case Map<?, ?> map -> map.size();
            case null, default -> throw new PartitaException("object of type '" + typeName(value) + "' has no len()");
        };
    }

    public static boolean isIterable(@Nullable Object value) {
        return switch (value) {
            case String _, Undefined _, Generator _, Collection<?> _, Map<?, ?> _ -> true;
            case TemplateObject object -> object.elements() != null;
            case null, default -> false;
        };
    }

    /** A fresh list of what a loop over the value yields. */
    public static List<@Nullable Object> elements(@Nullable Object value) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Iterator<? extends @Nullable Object> iterator = iterator(value); iterator.hasNext(); ) {
            Limits.spend(1);
            elements.add(Limits.hold(iterator.next()));
            Limits.checkSize(elements.size());
        }
        return Limits.hold(elements);
    }

    /** Walks a value lazily. As in Python, elements appended to a list on the way are visited too. */
    public static Iterator<? extends @Nullable Object> iterator(@Nullable Object value) {
        if (value instanceof Generator generator) {
            return generator.iterator();
        }
        if (value instanceof String text) {
            return text.codePoints().mapToObj(Character::toString).iterator();
        }
        List<? extends @Nullable Object> list = switch (value) {
            case Undefined _ -> List.of();
            case TemplateObject object -> object.elements();
            case List<?> live -> live;
            case Collection<?> collection -> snapshot(collection);
            case Map<?, ?> map -> snapshot(map.keySet());
            case null, default -> null;
        };
        if (list == null) {
            throw new PartitaException("'" + typeName(value) + "' object is not iterable");
        }
        return new AbstractIterator<@Nullable Object>() {
            private int index;

            @Override
            protected @Nullable Object computeNext() {
                return index < list.size() ? list.get(index++) : endOfData();
            }
        };
    }

    private static List<@Nullable Object> snapshot(Collection<?> elements) {
        Limits.visit(elements.size());
        return Limits.hold(new ArrayList<@Nullable Object>(elements));
    }

    /** As Python's {@code json.dumps} with its defaults, but for {@code sort_keys}. */
    public static String toJson(@Nullable Object value, boolean sortKeys) {
        return new JsonText(sortKeys, null).of(value);
    }

    /** Fails with an undefined value's own reason, which says more than a complaint about its type would. */
    public static void requireDefined(@Nullable Object value) {
        if (value instanceof Undefined undefined) {
            throw undefined.failure();
        }
    }
}
