package io.partita.catalog;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.project.GlueSpelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An enforced dbt contract: the model must give exactly the declared columns, in any order. */
public final class Contract {
    private Contract() {}

    /** Refuses columns that break the contract. With none declared, no contract is enforced. */
    public static void check(List<Column> declared, List<Column> actual) {
        List<String> breaches = breaches(declared, actual);
        if (!breaches.isEmpty()) {
            throw new PartitaException(
                    ErrorCode.CHECK_FAILED,
                    "The model breaks its contract: %s. Change the SQL, or the columns in its YAML"
                            .formatted(String.join("; ", breaches)));
        }
    }

    /** Each in a few words. The actual types may be spelled as in Glue or as in queries. */
    public static List<String> breaches(List<Column> declared, List<Column> actual) {
        if (declared.isEmpty()) {
            return List.of();
        }
        Map<String, Column> unmatched = SchemaChange.byName(GlueSpelling.of(actual));
        List<String> breaches = new ArrayList<>();
        for (Column promised : declared) {
            Column given = unmatched.remove(promised.name().toLowerCase(Locale.ROOT));
            if (given == null) {
                breaches.add("%s is in the contract but not in the model".formatted(promised.name()));
            } else if (!HiveTypes.keeps(given.type(), promised.type())) {
                breaches.add(
                        "%s is %s, and the contract says %s".formatted(given.name(), given.type(), promised.type()));
            }
        }
        unmatched.keySet().forEach(name -> breaches.add(name + " is in the model but not in the contract"));
        return breaches;
    }
}
