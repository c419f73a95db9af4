package io.partita.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A file as text. Its start is kept, so that it can be looked at many times, and a small file is fetched once. */
final class TextFile {
    private static final int START_CHARACTERS = 256 << 10;

    /** Latin letters in UTF-16 or UTF-32 are valid UTF-8 too, but no table starts like this. */
    private static final Pattern WIDE = Pattern.compile("(?s)\\x00{0,3}(?:[^\\x00]\\x00{1,3}){4}");

    private final FileBytes source;
    private final ReadOptions options;
    private final String start;
    private final boolean complete;

    TextFile(FileBytes source, ReadOptions options) {
        this.source = source;
        this.options = options;
        try (Lines lines = open(CodingErrorAction.REPORT)) {
            String text = lines.take(START_CHARACTERS);
            complete = text.length() < START_CHARACTERS;
            start = complete || !text.contains("\n") ? text : text.substring(0, text.lastIndexOf('\n') + 1);
        }
        if (WIDE.matcher(start).lookingAt()) {
            throw notText("line 1 has a NUL beside each character, as UTF-16 does");
        }
    }

    String name() {
        return source.name();
    }

    /** The first whole lines. */
    String start() {
        return start;
    }

    boolean isBlank() {
        return complete && start.isBlank();
    }

    void read(Extent extent, Consumer<Lines> reader) {
        boolean kept = complete || extent == Extent.START;
        try (Lines lines = kept ? startLines() : open(CodingErrorAction.REPORT)) {
            reader.accept(lines);
        } catch (PartitaException refused) {
            // The start may end in the middle of a record.
            if (complete || extent == Extent.ALL) {
                throw refused;
            }
        }
    }

    Lines startLines() {
        return new Lines(name(), new StringReader(start), null, IllegalStateException::new);
    }

    /** Compression is told from the first bytes, whatever the file's name is. A byte-order mark overrules the options. */
    private Lines open(CodingErrorAction onError) {
        try {
            InputStream bytes = new BufferedInputStream(source.content().get(), 64 << 10);
            bytes.mark(2);
            byte[] magic = bytes.readNBytes(2);
            bytes.reset();
            Gunzip gunzip = GzipCompressorInputStream.matches(magic, magic.length)
                    ? new Gunzip(name(), bytes, options.maxBytes())
                    : null;
            BOMInputStream marked = BOMInputStream.builder()
                    .setInputStream(requireNonNullElse(gunzip, bytes))
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            Charset charset = marked.hasBOM()
                    ? Charset.forName(marked.getBOMCharsetName())
                    : requireNonNullElse(options.spelling().charset(), UTF_8);
            Reader text = new InputStreamReader(
                    marked, charset.newDecoder().onMalformedInput(onError).onUnmappableCharacter(onError));
            return new Lines(
                    name(), text, gunzip, () -> notText("line " + firstUndecodedLine() + " is not valid " + charset));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A strict decoder does not say where it stopped. */
    private long firstUndecodedLine() {
        try (Lines lines = open(CodingErrorAction.REPLACE)) {
            String line = "";
            while (line != null && line.indexOf('\uFFFD') < 0) {
                line = lines.next();
            }
            return lines.number();
        }
    }

    private PartitaException notText(String cause) {
        return Notes.refusal(
                name(),
                "%s. Save the file as \"CSV UTF-8\", or name its encoding under %s.charset, such as windows-1252, MS932 or UTF-16LE",
                cause,
                options.advice().section());
    }
}
