package io.partita.infra;

import io.partita.artifact.Secrets;
import io.partita.base.PartitaException;
import java.nio.file.Path;
import java.util.Map;
import software.amazon.awscdk.App;

/** The app that {@code cdk.json} runs, in the folder of that file. */
public final class PartitaApp {
    private static final int BAD_USAGE = 2;

    private PartitaApp() {}

    public static void main(String[] arguments) {
        try {
            App app = App.Builder.create().analyticsReporting(false).build();
            new PartitaStack(
                    app,
                    ContextSettings.read(
                            (Map<?, ?>) app.getNode().getAllContext(),
                            Path.of("").toAbsolutePath(),
                            System.getenv()));
            app.synth();
        } catch (PartitaException e) {
            System.err.println(Secrets.among(System.getenv()).mask(e.getMessage()));
            System.exit(BAD_USAGE);
        }
    }
}
