package io.partita.version;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Column;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.base.TableName;
import io.partita.lineage.Difference;
import io.partita.lineage.Key;
import io.partita.lineage.ParsedSql;
import io.partita.lineage.Unproved;
import io.partita.project.Target;
import io.partita.spi.TableDefinition;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A view is its query. The tables that it reads are inputs of their own. */
public record SeenView(ParsedSql query, List<Column> columns) implements Seen {
    private static final Pattern WRAPPED = Pattern.compile("/\\* Presto View: (\\S+) \\*/");

    public static SeenView of(TableName name, TableDefinition entry) {
        Matcher text = WRAPPED.matcher(String.valueOf(entry.viewOriginalText()).strip());
        if (!text.matches()) {
            throw new Unproved(name + " is not one of Athena's views");
        }
        JsonNode view = Json.read(Base64.getDecoder().decode(text.group(1)), JsonNode.class);
        if (!view.path("catalog").asText(Target.GLUE_CATALOG).equalsIgnoreCase(Target.GLUE_CATALOG)) {
            throw new Unproved("the view " + name + " was made in another catalog");
        }
        try {
            return new SeenView(
                    ParsedSql.of(
                            view.path("originalSql").asText(),
                            view.path("schema").asText(name.database())),
                    view.path("columns")
                            .valueStream()
                            .map(column -> new Column(
                                    column.path("name").asText().toLowerCase(Locale.ROOT),
                                    column.path("type").asText()))
                            .toList());
        } catch (Unproved cause) {
            throw within(name, cause);
        }
    }

    public static Unproved within(TableName view, Unproved cause) {
        return new Unproved("in the view %s, %s".formatted(view, cause.why()));
    }

    @Override
    public Version version() {
        return Version.of(Digests.of(query.digest(), Json.text(query.tables()), Json.text(columns)));
    }

    @Override
    public List<Key> keys() {
        return List.of();
    }

    @Override
    public Set<List<String>> partitions() {
        return Set.of();
    }

    @Override
    public Difference since(Version earlier) {
        return Difference.NONE;
    }
}
