package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Streams;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes the records of one file through filters. A value is worked out only when a condition or a loaded column needs it,
 * and then once for each row.
 */
final class FilteredRows {
    /** Of the row in hand. */
    interface Value {
        @Nullable
        Object get();
    }

    /** Says why the row in hand is a bad one, in words that go on from "line 3". */
    private static final class BadRow extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BadRow(String problem) {
            super(problem, null, false, false);
        }
    }

    private final String file;
    private final Filtering filtering;
    private final Notes notes;
    private final Notations notations;
    private final Map<Term, Value> values = new HashMap<>();
    private final Multimap<Integer, Supplier<Set<ZoneId>>> zonesByOrigin = ArrayListMultimap.create();
    private final BooleanSupplier passes;
    private final List<Value> columns;
    private Row inHand = Row.untyped(0, List.of(), null);
    private long rows;

    /** Takes one binding for each column that the filters give. */
    FilteredRows(
            String file,
            Filtering filtering,
            List<Binding> bindings,
            Function<List<Field>, Notations> notationsOf,
            Notes notes) {
        this.file = file;
        this.filtering = filtering;
        this.notes = notes;
        this.notations = notationsOf.apply(asFinallyRead(filtering, bindings));
        this.passes = new RowTests(this::valueOf).test(new RowCondition.All(filtering.conditions()));
        this.columns = Streams.zip(
                        filtering.columns().stream(),
                        bindings.stream(),
                        (column, binding) -> column(column.term(), binding))
                .toList();
    }

    /** The row with its values or its problem; null if a filter leaves it out. */
    @Nullable
    Row typed(Row record) {
        inHand = record;
        rows++;
        try {
            return passes.getAsBoolean()
                    ? new Row(
                            record.line(),
                            record.texts(),
                            columns.stream().<@Nullable Object>map(Value::get).toList(),
                            null)
                    : null;
        } catch (BadRow bad) {
            return Row.untyped(record.line(), record.texts(), bad.getMessage());
        }
    }

    Set<ZoneId> zonesWritten(int column) {
        return zonesByOrigin.get(filtering.columns().get(column).term().origin()).stream()
                .flatMap(zones -> zones.get().stream())
                .collect(Collectors.toSet());
    }

    /** Text that the table takes as a number is evidence of the file's decimal mark. */
    private static List<Field> asFinallyRead(Filtering filtering, List<Binding> bindings) {
        List<Field> fields = new ArrayList<>(filtering.read());
        for (int index = 0; index < bindings.size(); index++) {
            int origin = filtering.columns().get(index).term().origin();
            ValueType type = bindings.get(index).field().type();
            if (origin >= 0 && fields.get(origin).type() == ValueType.STRING && type.isNumber()) {
                Field text = fields.get(origin);
                fields.set(origin, new Field(text.name(), type, null, text.zone(), text.pointer()));
            }
        }
        return fields;
    }

    /** A column that no filter has changed is read from its text, as it would be without filters. */
    private Value column(Term term, Binding binding) {
        if (binding.type() == null) {
            return () -> null;
        }
        String name = binding.field().name();
        Value given = term instanceof Term.Read read ? () -> inHand.texts().get(read.column()) : valueOf(term);
        ValueReader reader = reader(binding, term.origin(), given);
        return () -> checked(
                name,
                given.get(),
                value -> value == null || value instanceof String ? reader.read((String) value) : reader.keep(value));
    }

    private ValueReader reader(Binding binding, int origin, Value given) {
        ValueReader reader = new ValueReader(
                binding,
                notationsFor(origin, binding.field()),
                Math.max(0, origin),
                warning(binding.field().name(), given));
        zonesByOrigin.put(origin, reader::zonesWritten);
        return reader;
    }

    private Notations notationsFor(int origin, Field field) {
        return origin < 0 ? Notations.of(List.of(field), notations.options(), null, Extent.ALL) : notations;
    }

    private Value valueOf(Term term) {
        Value known = values.get(term);
        if (known == null) {
            known = new OncePerRow(compile(term));
            values.put(term, known);
        }
        return known;
    }

    private Value compile(Term term) {
        return switch (term) {
            case Term.Read(int column) -> {
                Field field = filtering.read().get(column);
                Value text = () -> inHand.texts().get(column);
                ValueReader reader = reader(Binding.of(field), column, text);
                yield () -> checked(field.name(), text.get(), value -> reader.typed((String) value));
            }
            case Term.Constant constant -> {
                Object value = constant.value();
                yield () -> value;
            }
            case Term.Fallback fallback -> {
                Value given = valueOf(fallback.of());
                Object otherwise = fallback.constant().value();
                yield () -> requireNonNullElse(given.get(), otherwise);
            }
            case Term.Cast cast ->
                changed(
                        cast.of(),
                        cast.to().name(),
                        cast.strict(),
                        Typecasts.of(cast, field -> times(field, cast.of())));
            case Term.Edited edited -> {
                JsonEditor editor = JsonEditor.of(edited.edits());
                yield changed(
                        edited.of(),
                        edited.name(),
                        edited.strict(),
                        json -> editor.edit(JsonValues.parse((String) json)).toString());
            }
        };
    }

    private Times times(Field field, Term text) {
        int origin = text.origin();
        Times times = new Times(
                field, notationsFor(origin, field), Math.max(0, origin), warning(field.name(), valueOf(text)));
        zonesByOrigin.put(origin, times::zonesWritten);
        return times;
    }

    private Value changed(Term term, String name, boolean strict, UnaryOperator<Object> change) {
        Value given = valueOf(term);
        return () -> checked(name, given.get(), value -> {
            try {
                return value == null ? null : change.apply(value);
            } catch (BadValue why) {
                if (strict || why.stopsFile) {
                    throw BadValue.needingSetting(why.getMessage()
                            + (why.stopsFile ? "" : ", and the filter typecast has stop_on_invalid_record"));
                }
                notes.add(
                        "cast " + name,
                        file,
                        "line %d%s %s. The filter typecast makes it null, and any like it. To fail instead, give it stop_on_invalid_record: true",
                        inHand.line(),
                        Row.describe(name, value),
                        String.valueOf(why.getMessage()));
                return null;
            }
        });
    }

    private @Nullable Object checked(
            String name, @Nullable Object given, Function<@Nullable Object, @Nullable Object> work) {
        try {
            return work.apply(given);
        } catch (BadValue why) {
            String problem = Row.describe(name, given) + " " + why.getMessage();
            throw why.stopsFile ? Notes.refusal(file, "line %d%s", inHand.line(), problem) : new BadRow(problem);
        }
    }

    private Consumer<String> warning(String name, Value given) {
        return warning -> {
            if (!notes.byKind().containsKey("column " + name)) {
                notes.add(
                        "column " + name,
                        file,
                        "line %d%s %s",
                        inHand.line(),
                        Row.describe(name, given.get()),
                        warning);
            }
        };
    }

    private final class OncePerRow implements Value {
        private final Value work;
        private long row = -1;
        private @Nullable Object value;

        OncePerRow(Value work) {
            this.work = work;
        }

        @Override
        public @Nullable Object get() {
            if (row != rows) {
                value = work.get();
                row = rows;
            }
            return value;
        }
    }
}
