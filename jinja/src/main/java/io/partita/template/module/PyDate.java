package io.partita.template.module;

import io.partita.template.value.Members;
import io.partita.template.value.Operand;
import io.partita.template.value.PyOperator;
import io.partita.template.value.Tuple;
import io.partita.template.value.Undefined;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import org.jspecify.annotations.Nullable;

/** Python's {@code date}. */
record PyDate(LocalDate date) implements Operand {
    static final PyDate FIRST = new PyDate(LocalDate.of(1, 1, 1));
    static final PyDate LAST = new PyDate(LocalDate.of(9999, 12, 31));

    private static final Members<PyDate> METHODS = new Members<PyDate>()
            .add("isoformat", (self, _) -> self.str())
            .add("strftime(format)", (self, given) -> self.format(given.string("format")))
            .add("replace(year, month, day)", (self, given) -> new PyDate(DateFields.date(self.date, given)))
            .add("weekday", (self, _) -> self.isoWeekday() - 1)
            .add("isoweekday", (self, _) -> self.isoWeekday())
            .add(
                    "isocalendar",
                    (self, _) -> Tuple.of(
                                    self.date.getLong(IsoFields.WEEK_BASED_YEAR),
                                    self.date.getLong(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                                    self.isoWeekday())
                            .withFields("year", "week", "weekday"))
            .add("toordinal", (self, _) -> ChronoUnit.DAYS.between(FIRST.date, self.date) + 1);

    PyDate {
        DateFields.checkYear(date.getYear());
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "year" -> (long) date.getYear();
            case "month" -> (long) date.getMonthValue();
            case "day" -> (long) date.getDayOfMonth();
            default -> METHODS.bind(this, name);
        };
    }

    @Override
    public Object apply(PyOperator operator, @Nullable Object right) {
        return switch (right) {
            case PyTimeDelta delta when operator == PyOperator.ADD -> plusDays(delta.days());
            case PyTimeDelta delta when operator == PyOperator.SUBTRACT -> plusDays(-delta.days());
            case PyDate other
            when operator == PyOperator.SUBTRACT ->
                new PyTimeDelta(Duration.ofDays(ChronoUnit.DAYS.between(other.date, date)));
            case null, default -> Undefined.ABSENT;
        };
    }

    @Override
    public @Nullable Integer order(@Nullable Object other) {
        return other instanceof PyDate that ? date.compareTo(that.date) : null;
    }

    @Override
    public String format(String specification) {
        return TimeFormatter.format(new PyDateTime(date.atStartOfDay(), null), specification);
    }

    @Override
    public String typeName() {
        return "date";
    }

    @Override
    public String str() {
        return date.toString();
    }

    @Override
    public String repr() {
        return "datetime.date(" + date.getYear() + ", " + date.getMonthValue() + ", " + date.getDayOfMonth() + ")";
    }

    PyDate plusDays(long days) {
        return new PyDate(DateFields.checked(() -> date.plusDays(days)));
    }

    private long isoWeekday() {
        return date.getDayOfWeek().getValue();
    }
}
