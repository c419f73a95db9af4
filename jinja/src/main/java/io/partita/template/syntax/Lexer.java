package io.partita.template.syntax;

import io.partita.template.value.Limits;
import io.partita.template.value.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a template into tokens, applying whitespace control and dropping comments. */
final class Lexer {
    private static final Pattern OPENING = Pattern.compile("\\{([{%#])([-+]?)");
    private static final Pattern RAW = Pattern.compile("\\s*raw\\s*(-?)%}");
    private static final Pattern END_RAW = Pattern.compile("\\{%([-+]?)\\s*endraw\\s*([-+]?)%}");
    private static final Pattern END_DOCS = Pattern.compile("\\{%[-+]?\\s*enddocs\\s*[-+]?%}");
    private static final Pattern COMMENT_END = Pattern.compile("(-?)#}");
    private static final Pattern FLOAT =
            Pattern.compile("(?i)\\d+(?:_\\d+)*(?:(?:\\.\\d+(?:_\\d+)*)?e[-+]?\\d+(?:_\\d+)*|\\.\\d+(?:_\\d+)*)");
    private static final Pattern INTEGER =
            Pattern.compile("(?i)0b(?:_?[01]+)++|0o(?:_?[0-7]+)++|0x(?:_?[\\da-f]+)++|[1-9]\\d*(?:_\\d+)*|0+(?:_0+)*");
    private static final List<String> PAIRED_OPERATORS = List.of("//", "**", "==", "!=", ">=", "<=");
    private static final String SINGLE_OPERATORS = "+-/*%~[](){}><=.:|,;";
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int position;
    private int line;

    private Lexer(String source, int firstLine) {
        this.source = source;
        this.line = firstLine;
    }

    static List<Token> tokenize(String source, int firstLine) {
        Limits.visit(source.length());
        Lexer lexer = new Lexer(source, firstLine);
        lexer.readTemplate();
        return lexer.tokens;
    }

    private void readTemplate() {
        Matcher opening = OPENING.matcher(source);
        while (opening.find(position)) {
            readText(opening.start(), opening.group(2));
            switch (opening.group(1)) {
                case "#" -> skipComment(opening.end());
                case "{" -> readCode(TokenType.PRINT_BEGIN, opening.end(), TokenType.PRINT_END, "}}");
                default -> readTag(opening.end());
            }
        }
        readText(source.length(), "");
        emit(TokenType.END, "", position);
    }

    private void readText(int end, String control) {
        String text = source.substring(position, end);
        if (control.equals("-")) {
            text = Text.stripEnd(text, Text::isSpace);
        }
        if (!text.isEmpty()) {
            emit(TokenType.TEXT, text, end);
        }
        moveTo(end);
    }

    private void skipComment(int from) {
        Matcher end = find(COMMENT_END, from, "the comment is never closed with '#}'");
        close(end.end(), end.group(1));
    }

    private void readTag(int from) {
        Matcher raw = RAW.matcher(source).region(from, source.length());
        if (raw.lookingAt()) {
            Matcher end = find(END_RAW, raw.end(), "'raw' is never closed with {% endraw %}");
            close(raw.end(), raw.group(1));
            readText(end.start(), end.group(1));
            close(end.end(), end.group(2));
            return;
        }
        int first = tokens.size() + 1;
        readCode(TokenType.TAG_BEGIN, from, TokenType.TAG_END, "%}");
        if (tokens.get(first).is("docs")) {
            readText(
                    find(END_DOCS, position, "'docs' is never closed with {% enddocs %}")
                            .start(),
                    "");
        }
    }

    private void readCode(TokenType begin, int from, TokenType end, String closing) {
        int firstLine = line;
        emit(begin, source.substring(position, from), from);
        Deque<Character> expected = new ArrayDeque<>();
        while (true) {
            skipSpace();
            if (position == source.length()) {
                throw new SyntaxException(firstLine, "the tag is never closed with '" + closing + "'");
            }
            char next = source.charAt(position);
            String control = next == '-' || (next == '+' && end == TokenType.TAG_END) ? String.valueOf(next) : "";
            if (expected.isEmpty() && source.startsWith(closing, position + control.length())) {
                emit(end, closing, position + control.length() + closing.length());
                close(position, control);
                return;
            }
            readToken(expected);
        }
    }

    private void readToken(Deque<Character> expected) {
        int next = source.codePointAt(position);
        if (next >= '0' && next <= '9') {
            boolean afterDot = source.charAt(position - 1) == '.';
            if (afterDot || !emitMatch(TokenType.FLOAT, FLOAT)) {
                emitMatch(TokenType.INTEGER, INTEGER);
            }
        } else if (next == '_' || Character.isUnicodeIdentifierStart(next)) {
            int end = position;
            while (end < source.length() && Character.isUnicodeIdentifierPart(source.codePointAt(end))) {
                end = source.offsetByCodePoints(end, 1);
            }
            emit(TokenType.NAME, source.substring(position, end), end);
        } else if (next == '\'' || next == '"') {
            readString(next);
        } else {
            readOperator(next, expected);
        }
    }

    private void readString(int quote) {
        int end = position + 1;
        while (end < source.length() && source.charAt(end) != quote) {
            end += source.charAt(end) == '\\' ? 2 : 1;
        }
        if (end >= source.length()) {
            throw new SyntaxException(line, "the string is never closed with " + Character.toString(quote));
        }
        emit(TokenType.STRING, Literals.unescape(source.substring(position + 1, end), line), end + 1);
    }

    private void readOperator(int next, Deque<Character> expected) {
        for (String operator : PAIRED_OPERATORS) {
            if (source.startsWith(operator, position)) {
                emit(TokenType.OPERATOR, operator, position + 2);
                return;
            }
        }
        String operator = Character.toString(next);
        if (!SINGLE_OPERATORS.contains(operator)) {
            throw new SyntaxException(line, "unexpected character '" + operator + "'");
        }
        if (OPENERS.contains(operator)) {
            expected.push(CLOSERS.charAt(OPENERS.indexOf(operator)));
        } else if (CLOSERS.contains(operator)) {
            Character closer = expected.poll();
            if (closer == null || closer != next) {
                throw new SyntaxException(
                        line, "unexpected '" + operator + "'" + (closer == null ? "" : ", expected '" + closer + "'"));
            }
        }
        emit(TokenType.OPERATOR, operator, position + 1);
    }

    private boolean emitMatch(TokenType type, Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(position, source.length());
        if (!matcher.lookingAt()) {
            return false;
        }
        emit(type, matcher.group(), matcher.end());
        return true;
    }

    private Matcher find(Pattern pattern, int from, String complaint) {
        Matcher matcher = pattern.matcher(source);
        if (!matcher.find(from)) {
            throw new SyntaxException(line, complaint);
        }
        return matcher;
    }

    private void close(int end, String control) {
        moveTo(end);
        if (control.equals("-")) {
            skipSpace();
        }
    }

    private void skipSpace() {
        while (position < source.length() && Text.isSpace(source.charAt(position))) {
            moveTo(position + 1);
        }
    }

    private void emit(TokenType type, String text, int end) {
        if (tokens.size() == Limits.MAX_ELEMENTS) {
            throw Limits.exceeded("the template has", Limits.MAX_ELEMENTS, "words and signs in its tags");
        }
        Limits.spend(20);
        tokens.add(new Token(type, text, line, position, end));
        moveTo(end);
    }

    private void moveTo(int end) {
        for (; position < end; position++) {
            if (source.charAt(position) == '\n') {
                line++;
            }
        }
    }
}
