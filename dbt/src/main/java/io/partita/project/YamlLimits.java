package io.partita.project;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.template.value.Limits;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Parses YAML, and stops as soon as it is too large or too deep. An alias counts as all that it stands for. */
final class YamlLimits implements Parser {
    static final int MAX_DEPTH = 100;
    private static final int MAX_SCALAR_CHARACTERS = 1_000_000;
    private static final int STEPS_PER_EVENT = 20;

    private record Size(long values, long characters) {}

    private record Open(@Nullable String anchor, Size before) {}

    private final Parser parser;
    private final Deque<Open> open = new ArrayDeque<>();
    private final Map<String, Size> anchors = new HashMap<>();
    private long values;
    private long characters;
    private int readSinceEvent;
    private int line = 1;

    YamlLimits(String text, LoaderOptions options) {
        this.parser = new ParserImpl(new StreamReader(new Source(text)), options);
    }

    /** The line that parsing has reached. */
    int line() {
        return line;
    }

    @Override
    public boolean checkEvent(Event.ID choice) {
        return parser.checkEvent(choice);
    }

    @Override
    public Event peekEvent() {
        return parser.peekEvent();
    }

    @Override
    public Event getEvent() {
        Event event = parser.getEvent();
        Limits.spend(STEPS_PER_EVENT);
        readSinceEvent = 0;
        line = event.getStartMark().getLine() + 1;
        switch (event) {
            case ScalarEvent scalar -> {
                begin(scalar.getAnchor());
                add(new Size(1, scalar.getValue().length()));
                end();
            }
            case CollectionStartEvent start -> {
                begin(start.getAnchor());
                add(new Size(1, 0));
            }
            case CollectionEndEvent _ -> end();
            case AliasEvent alias -> follow(alias.getAnchor());
            default -> {}
        }
        return event;
    }

    private void begin(@Nullable String anchor) {
        if (open.size() == MAX_DEPTH) {
            throw Limits.exceeded("the YAML is nested", MAX_DEPTH, "levels deep");
        }
        open.push(new Open(anchor, new Size(values, characters)));
    }

    private void end() {
        Open ended = open.pop();
        if (ended.anchor() != null) {
            anchors.put(
                    ended.anchor(),
                    new Size(
                            values - ended.before().values(),
                            characters - ended.before().characters()));
        }
    }

    private void follow(String anchor) {
        if (open.stream().anyMatch(outer -> anchor.equals(outer.anchor()))) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the YAML alias *" + anchor + " is circular: it stands inside its own anchor");
        }
        add(anchors.getOrDefault(anchor, new Size(1, 0)));
    }

    private void add(Size size) {
        values += size.values();
        characters += size.characters();
        Limits.spend(size.values());
        if (values > Limits.MAX_ELEMENTS) {
            throw Limits.exceeded("with its aliases written out, the YAML has", Limits.MAX_ELEMENTS, "keys and values");
        }
        if (characters > Limits.MAX_CHARACTERS) {
            throw Limits.exceeded("with its aliases written out, the YAML has", Limits.MAX_CHARACTERS, "characters");
        }
    }

    /** The library's time grows with the square of one value's length, so that is limited while it reads. */
    private final class Source extends StringReader {
        Source(String text) {
            super(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            readSinceEvent += Math.max(0, count);
            Limits.visit(2L * count);
            Limits.copy(readSinceEvent);
            if (readSinceEvent > MAX_SCALAR_CHARACTERS) {
                throw Limits.exceeded("the next YAML value or comment has", MAX_SCALAR_CHARACTERS, "characters");
            }
            return count;
        }
    }
}
