package io.partita.project.load;

import io.partita.template.value.Limits;
import io.partita.template.value.TextBuilder;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import liqp.RenderTransformer;
import liqp.TemplateContext;
import liqp.TemplateParser;
import liqp.filters.Filter;
import liqp.org.antlr.v4.runtime.CharStreams;
import liqp.org.antlr.v4.runtime.Token;
import liquid.parser.v4.LiquidLexer;
import org.jspecify.annotations.Nullable;

/** Holds the Liquid library to the {@link Limits} of any rendering, and to smaller ones on the size of a value. */
final class LiquidLimits {
    private static final int MAX_CHARACTERS = 500_000;
    private static final int MAX_DEPTH = 50;
    private static final int MAX_TOKENS_IN_A_TAG = 500;
    private static final int MAX_TURNS = 100_000;
    private static final int MAX_DIGITS = 999;
    private static final int CHARACTERS_PER_ELEMENT = 4;
    private static final Pattern WIDE_FIELD = Pattern.compile("%[-_0^#:]*+\\d{4}");

    private final String source;
    private int turns;

    private LiquidLimits(String source) {
        this.source = source;
    }

    /** Renders with the given filters in place of the library's own. */
    static String render(
            TemplateParser.Builder builder, Collection<Filter> filters, String source, Map<String, Object> variables) {
        checkSource(source);
        filters.forEach(filter -> builder.withFilter(new MeteredFilter(filter)));
        TemplateParser parser =
                builder.withRenderTransformer(new MeteredOutput()).build();
        TemplateContext context = new LiquidLimits(source).new MeteredContext(parser);
        StringBuilder rendered = new StringBuilder();
        Limits.enter(() -> rendered.append(parser.parse(source).renderUnguarded(variables, context, true)));
        return rendered.toString();
    }

    /** The library's parser recurses without a limit of its own. */
    private static void checkSource(String source) {
        checkLength(source.length());
        LiquidLexer lexer = new LiquidLexer(CharStreams.fromString(source));
        lexer.removeErrorListeners();
        int depth = 0;
        int inTag = 0;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            depth = Math.max(0, depth + depthChange(token));
            if (depth > MAX_DEPTH) {
                throw Limits.exceeded(
                        "on line " + token.getLine() + ", blocks and brackets are nested", MAX_DEPTH, "levels deep");
            }
            inTag = switch (token.getType()) {
                case LiquidLexer.TagEnd, LiquidLexer.OutEnd, LiquidLexer.Other, LiquidLexer.OtherRaw -> 0;
                default -> inTag + 1;
            };
            if (inTag > MAX_TOKENS_IN_A_TAG) {
                throw Limits.exceeded(
                        "on line " + token.getLine() + ", a tag has", MAX_TOKENS_IN_A_TAG, "words and signs");
            }
        }
    }

    private static int depthChange(Token token) {
        return switch (token.getType()) {
            case LiquidLexer.OPar,
                    LiquidLexer.OBr,
                    LiquidLexer.IfStart,
                    LiquidLexer.UnlessStart,
                    LiquidLexer.CaseStart,
                    LiquidLexer.ForStart,
                    LiquidLexer.TableStart,
                    LiquidLexer.CaptureStart,
                    LiquidLexer.BlockId -> 1;
            case LiquidLexer.CPar,
                    LiquidLexer.CBr,
                    LiquidLexer.IfEnd,
                    LiquidLexer.UnlessEnd,
                    LiquidLexer.CaseEnd,
                    LiquidLexer.ForEnd,
                    LiquidLexer.TableEnd,
                    LiquidLexer.CaptureEnd,
                    LiquidLexer.EndBlockId -> -1;
            default -> 0;
        };
    }

    private static void checkLength(long characters) {
        if (characters > MAX_CHARACTERS) {
            throw Limits.exceeded("a text or list has", MAX_CHARACTERS, "characters");
        }
    }

    /** Pays for a value, and gives about the number of characters that it would print. */
    private static long weigh(@Nullable Object value) {
        Limits.hold(value);
        long characters = switch (value) {
            case null -> 0;
            case Object[] array -> weighAll(Arrays.asList(array));
            case Collection<?> list -> weighAll(list);
            case CharSequence _, Number _ -> {
                int length = value.toString().length();
                Limits.read(length);
                yield length;
            }
            default -> 1;
        };
        checkLength(characters);
        return characters;
    }

    private static long weighAll(Collection<?> elements) {
        Limits.spend(elements.size());
        long characters = 0;
        for (Object element : elements) {
            characters += CHARACTERS_PER_ELEMENT + weigh(element);
            checkLength(characters);
        }
        return characters;
    }

    /** Sees every variable that is read and every turn of a loop. */
    private final class MeteredContext extends TemplateContext {
        MeteredContext(TemplateParser parser) {
            super(parser, Map.of());
        }

        MeteredContext(Map<String, Object> variables, TemplateContext parent) {
            super(variables, parent);
        }

        @Override
        public TemplateContext newChildContext(Map<String, Object> variables) {
            return new MeteredContext(new HashMap<>(variables), this);
        }

        @Override
        public @Nullable Object get(String key) {
            Object value = super.get(key);
            Limits.spend(1);
            if (parent == null) {
                // The library searches a text for another at a cost of up to the product of their lengths.
                long characters = weigh(value);
                Limits.copy(characters * characters / 4096);
            }
            return value;
        }

        @Override
        public void incrementIterations() {
            if (++turns > MAX_TURNS) {
                throw Limits.exceeded("its loops take", MAX_TURNS, "turns");
            }
            Limits.read(source.length());
        }
    }

    private static final class MeteredFilter extends Filter {
        private final Filter filter;

        MeteredFilter(Filter filter) {
            super(filter.name);
            this.filter = filter;
        }

        @Override
        public @Nullable Object apply(@Nullable Object value, TemplateContext context, Object... parameters) {
            long subject = weigh(value);
            long size = subject + weighAll(Arrays.asList(parameters));
            Limits.spend(10);
            Limits.visit(size);
            List<String> texts = Arrays.stream(parameters)
                    .map(parameter -> asString(parameter, context))
                    .toList();
            String first = texts.isEmpty() ? "" : texts.getFirst();
            switch (name) {
                case "split", "remove", "remove_first", "replace", "replace_first" ->
                    Limits.read(subject * first.length());
                case "strip_html", "rstrip", "date", "times", "modulo", "plus", "minus" -> Limits.read(size * size);
                default -> {}
            }
            checkResultAhead(asString(value, context), first, texts);
            Object result = filter.apply(value, context, parameters);
            weigh(result);
            return result;
        }

        /** These filters can make far more than they are given. */
        private void checkResultAhead(String subject, String first, List<String> parameters) {
            if (name.equals("replace") && parameters.size() > 1) {
                long matches = first.isEmpty()
                        ? subject.length()
                        : (subject.length() - subject.replace(first, "").length()) / first.length();
                checkLength(matches * parameters.get(1).length());
            }
            if ((name.equals("round") && canBeDouble(first) && Double.parseDouble(first) > MAX_DIGITS)
                    || (name.equals("date") && WIDE_FIELD.matcher(first).find())) {
                throw Limits.exceeded("'" + name + "' asks for", MAX_DIGITS, "digits");
            }
        }
    }

    /** Collects what blocks, captures and {@code join} print. */
    private static final class MeteredOutput implements RenderTransformer {
        @Override
        public ObjectAppender.Controller newObjectAppender(TemplateContext context, int estimatedNumberOfAppends) {
            TextBuilder text = new TextBuilder();
            return new ObjectAppender.Controller() {
                @Override
                public void append(@Nullable Object part) {
                    text.append(String.valueOf(part));
                }

                @Override
                public Object getResult() {
                    return Limits.hold(text.toString());
                }
            };
        }

        @Override
        public Object transformObject(TemplateContext context, @Nullable Object value) {
            return String.valueOf(value);
        }
    }
}
