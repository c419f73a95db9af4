package io.partita.local.athena.dml;

import static java.util.Objects.requireNonNullElse;

import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.engine.ResultListener;
import io.partita.local.athena.query.Position;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryError;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.ResultColumn;
import io.partita.local.athena.query.SqlToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A submitted statement with some parts replaced, which can trace the engine's error positions back to it. */
record EditedSql(String original, List<Edit> edits) {
    private static final Pattern POSITION = Pattern.compile("^(\\w+: )line (\\d+):(\\d+)");
    private static final Pattern DECIMAL = Pattern.compile("\\d*\\.\\d*");

    record Edit(int start, int end, String text) {}

    static EditedSql withAthenasLiterals(String sql, List<SqlToken> tokens) {
        List<Edit> edits = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            SqlToken token = tokens.get(index);
            if (token.kind() == SqlToken.Kind.NUMBER
                    && DECIMAL.matcher(token.text()).matches()) {
                edits.add(new Edit(token.end(), token.end(), "E0"));
            } else if (token.is("'utc'")
                    && index > 1
                    && tokens.get(index - 2).is("time")
                    && tokens.get(index - 1).is("zone")) {
                edits.add(new Edit(token.start(), token.end(), "'UTC'"));
            }
        }
        return new EditedSql(sql, edits);
    }

    /** Replaces all that comes before the offset. */
    EditedSql withStart(int end, String text) {
        Stream<Edit> later = edits.stream().filter(edit -> edit.start() > end);
        return new EditedSql(
                original,
                Stream.concat(Stream.of(new Edit(0, end, text)), later).toList());
    }

    void run(Engine engine, Map<String, String> hiveSettings, QueryContext context, ResultListener listener) {
        try {
            engine.run(text(), hiveSettings, context, listener);
        } catch (QueryFailure failure) {
            QueryError error = failure.error();
            throw new QueryFailure(
                    new QueryError(error.category(), error.type(), error.retryable(), relocate(error.message())));
        }
    }

    /** Runs a statement whose only result is the number of rows that it wrote. */
    void runWrite(Engine engine, Map<String, String> hiveSettings, QueryContext context) {
        context.output().setColumns(List.of(new ResultColumn("rows", "bigint", 19, 0)));
        run(
                engine,
                hiveSettings,
                context,
                row -> context.output().setUpdateCount(Long.parseLong(requireNonNullElse(row.getFirst(), "0"))));
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            text.append(original, copied, edit.start()).append(edit.text());
            copied = edit.end();
        }
        return text.append(original, copied, original.length()).toString();
    }

    private String relocate(String message) {
        return POSITION.matcher(message).replaceFirst(found -> {
            Position reported = new Position(Integer.parseInt(found.group(2)), Integer.parseInt(found.group(3)));
            return found.group(1) + Position.of(original, originalOffset(reported.offsetIn(text())));
        });
    }

    private int originalOffset(int editedOffset) {
        int offset = editedOffset;
        for (Edit edit : edits) {
            if (offset < edit.start() + edit.text().length()) {
                return Math.min(offset, edit.start());
            }
            offset += edit.end() - edit.start() - edit.text().length();
        }
        return offset;
    }
}
