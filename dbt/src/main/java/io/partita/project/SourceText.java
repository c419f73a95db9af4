package io.partita.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.PartitaException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Decodes a project's SQL, YAML and Markdown as editors save them. */
final class SourceText {
    private SourceText() {}

    /** The text without its byte order mark, with every line ending as a line feed. */
    static String decode(String file, byte[] bytes) {
        try {
            String text =
                    charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                    .replace("\r\n", "\n")
                    .replace('\r', '\n');
        } catch (CharacterCodingException e) {
            throw new PartitaException(file + ": this file is not UTF-8 text. Save it as UTF-8", e);
        }
    }

    private static Charset charset(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        return mark == 0xFFFE || mark == 0xFEFF ? StandardCharsets.UTF_16 : UTF_8;
    }

    static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new PartitaException(
                    file + ": this file cannot be read. Check that it exists, and its permissions", e);
        }
    }
}
