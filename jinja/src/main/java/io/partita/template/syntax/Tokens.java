package io.partita.template.syntax;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The parsers' place in a template. */
final class Tokens {
    private static final int MAX_NESTING = 100;

    private final List<Token> tokens;
    private int index;
    private int nesting;

    Tokens(List<Token> tokens) {
        this.tokens = tokens;
    }

    Token current() {
        return tokens.get(index);
    }

    Token following() {
        return tokens.get(Math.min(index + 1, tokens.size() - 1));
    }

    Token previous() {
        return tokens.get(index - 1);
    }

    int line() {
        return current().line();
    }

    Token next() {
        Token token = current();
        if (token.type() != TokenType.END) {
            index++;
        }
        return token;
    }

    boolean at(String word) {
        return current().is(word);
    }

    boolean at(TokenType type) {
        return current().type() == type;
    }

    boolean skip(String word) {
        boolean found = at(word);
        if (found) {
            index++;
        }
        return found;
    }

    void expect(String word) {
        if (!skip(word)) {
            throw unexpected("'" + word + "'");
        }
    }

    Token expect(TokenType type, String description) {
        if (!at(type)) {
            throw unexpected(description);
        }
        return next();
    }

    String name() {
        return expect(TokenType.NAME, "a name").text();
    }

    /** Reads items separated by commas, allowing one after the last, up to and including {@code closer}. */
    <T> List<T> separated(String closer, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!skip(closer)) {
            items.add(item.get());
            if (!at(closer) && !skip(",")) {
                throw unexpected("',' or '" + closer + "'");
            }
        }
        return items;
    }

    <T> T nested(Supplier<T> parser) {
        if (++nesting > MAX_NESTING) {
            throw new SyntaxException(
                    line(),
                    new PartitaException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "blocks and expressions are nested deeper than the limit of " + MAX_NESTING));
        }
        T result = parser.get();
        nesting--;
        return result;
    }

    SyntaxException unexpected(String expected) {
        return failure("expected " + expected + ", but found " + current().describe());
    }

    SyntaxException failure(String reason) {
        return new SyntaxException(line(), reason);
    }
}
