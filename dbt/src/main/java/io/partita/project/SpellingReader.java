package io.partita.project;

import io.partita.ingest.DateOrder;
import io.partita.ingest.DecimalMark;
import io.partita.ingest.ReadOptions;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads the settings that say how a file is written, which seeds and loads share. */
public final class SpellingReader {
    public static final String KEYS = "charset decimal_mark date_order";

    private SpellingReader() {}

    public static ReadOptions.Spelling read(Settings section) {
        DecimalMark mark = section.text("decimal_mark")
                .map(text -> switch (text) {
                    case "." -> DecimalMark.POINT;
                    case "," -> DecimalMark.COMMA;
                    default -> throw section.invalid("decimal_mark", "'.' or ','");
                })
                .orElse(null);
        return new ReadOptions.Spelling(
                charset(section),
                mark,
                section.choice("date_order", DateOrder.class).orElse(null));
    }

    private static @Nullable Charset charset(Settings section) {
        try {
            // To the JDK, CP932 is IBM's variant of Shift JIS; to everyone else it is Microsoft's.
            return section.text("charset")
                    .map(name -> Charset.forName(name.equalsIgnoreCase("cp932") ? "MS932" : name))
                    .orElse(null);
        } catch (IllegalArgumentException _) {
            throw section.invalid("charset", "the name of an encoding, such as UTF-8, UTF-16LE, MS932 or windows-1252");
        }
    }
}
