package io.partita.local.athena.query;

import io.partita.aws.S3Store;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.ObjectStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * The surroundings of one running query.
 *
 * @param database where a name without one is looked up
 * @param results the folder that results go to
 * @param stopRequest completes when somebody asks for the query to be stopped
 */
public record QueryContext(
        String id,
        String database,
        S3Path results,
        AthenaCatalog catalog,
        S3Client s3,
        QueryOutput output,
        CompletableFuture<Boolean> stopRequest) {

    public ObjectStore files() {
        return new S3Store(s3);
    }

    /** The table that a name of one, two or three parts stands for. */
    public TableName resolve(List<String> name) {
        if (name.size() > 3) {
            throw new QueryFailure("SYNTAX_ERROR", "Too many dots in table name: " + String.join(".", name));
        }
        if (name.size() == 3 && !name.getFirst().equalsIgnoreCase(AthenaCatalog.NAME)) {
            throw new QueryFailure("CATALOG_NOT_FOUND", "Catalog '" + name.getFirst() + "' does not exist");
        }
        return new TableName(name.size() == 1 ? database : name.get(name.size() - 2), name.getLast());
    }
}
