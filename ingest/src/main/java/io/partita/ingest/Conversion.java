package io.partita.ingest;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The changes of type that a binding can ask for. Text needs none, since it is read as the type that is wanted. */
final class Conversion {
    private Conversion() {}

    /** Null if there is none. */
    static @Nullable UnaryOperator<Object> of(Binding binding) {
        ValueType from = binding.field().type();
        ValueType to = requireNonNull(binding.type());
        if (from == to || (from == ValueType.JSON && to == ValueType.STRING)) {
            return UnaryOperator.identity();
        }
        if (from == ValueType.TIMESTAMP) {
            return fromTimestamp(to, new TimeFormat(binding.format()), binding.zone());
        }
        if (to == ValueType.STRING) {
            return Object::toString;
        }
        return from == ValueType.LONG || from == ValueType.DOUBLE ? fromNumber(to) : null;
    }

    private static @Nullable UnaryOperator<Object> fromTimestamp(ValueType to, TimeFormat format, ZoneId zone) {
        return switch (to) {
            case STRING -> value -> format.print(((Instant) value).atZone(zone));
            case DATE -> value -> LocalDate.ofInstant((Instant) value, zone);
            case DATETIME ->
                value -> LocalDateTime.ofInstant((Instant) value, zone).toInstant(ZoneOffset.UTC);
            case LONG -> value -> ((Instant) value).getEpochSecond();
            case DOUBLE ->
                value -> ((Instant) value).getEpochSecond() + ((Instant) value).get(ChronoField.NANO_OF_SECOND) / 1e9;
            case BOOLEAN, TIMESTAMP, JSON, NUMERIC -> null;
        };
    }

    private static @Nullable UnaryOperator<Object> fromNumber(ValueType to) {
        return switch (to) {
            case BOOLEAN -> value -> ValueReader.toBoolean(value.toString());
            case LONG -> value -> whole(decimal(value));
            case DOUBLE -> value -> ((Number) value).doubleValue();
            case NUMERIC -> Conversion::decimal;
            case TIMESTAMP -> value -> Instant.EPOCH.plus(whole(decimal(value).movePointRight(6)), ChronoUnit.MICROS);
            case STRING, JSON, DATE, DATETIME -> null;
        };
    }

    private static BigDecimal decimal(Object number) {
        if (number instanceof Double real && !Double.isFinite(real)) {
            throw new BadValue("is not a finite number");
        }
        return new BigDecimal(number.toString());
    }

    private static long whole(BigDecimal number) {
        try {
            return number.toBigInteger().longValueExact();
        } catch (ArithmeticException _) {
            throw new BadValue("is too large");
        }
    }
}
