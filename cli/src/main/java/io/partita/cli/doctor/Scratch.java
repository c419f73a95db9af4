package io.partita.cli.doctor;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import io.partita.aws.GlueCatalog;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.cli.stack.Stack;
import io.partita.compile.Project;
import io.partita.journal.JournalFolders;
import io.partita.project.ProjectBundle;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The self-test's database, with its tables, their files in the stack's bucket, and their journals. */
record Scratch(Stack stack, String database) {
    /** A project of models that are resources beside this class. */
    ProjectBundle project(List<String> models) {
        try {
            Path folder = Files.createTempDirectory("partita-doctor");
            try {
                write(folder, models);
                return Project.pack(folder, folder, null, Map.of(), Map.of());
            } finally {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Through Glue and S3 alone, so that it works when the pipeline does not. */
    void remove() {
        Catalog catalog = new GlueCatalog(stack.aws().glue());
        if (catalog.hasDatabase(database)) {
            catalog.unregister(catalog.tables(database, "").keySet());
            stack.aws().glue().deleteDatabase(delete -> delete.name(database));
        }
        ObjectStore store = stack.store();
        for (S3Path folder : folders()) {
            store.delete(store.list(folder).map(ObjectStore.Listed::path).toList());
        }
    }

    List<S3Path> folders() {
        String bucket = stack.outputs().bucket();
        return List.of(new S3Path(bucket, "data").resolve(database), new JournalFolders(bucket).of(database));
    }

    private void write(Path folder, List<String> models) throws IOException {
        Files.writeString(folder.resolve("dbt_project.yml"), "name: doctor\nconfig-version: 2\nprofile: doctor\n");
        Files.writeString(folder.resolve("profiles.yml"), """
                doctor:
                  target: scratch
                  outputs:
                    scratch: {type: athena, database: awsdatacatalog, schema: %s, s3_data_naming: schema_table}
                """.formatted(Json.text(database)));
        Path modelFolder = Files.createDirectory(folder.resolve("models"));
        for (String model : models) {
            Files.write(
                    modelFolder.resolve(model + ".sql"),
                    Resources.toByteArray(Resources.getResource(Scratch.class, model + ".sql")));
        }
    }
}
