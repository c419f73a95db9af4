package io.partita.template.syntax;

/** A piece of a template. {@code start} and {@code end} are offsets in the source. */
record Token(TokenType type, String text, int line, int start, int end) {
    /** Whether this is the given keyword or operator. */
    boolean is(String word) {
        return (type == TokenType.NAME || type == TokenType.OPERATOR) && text.equals(word);
    }

    String describe() {
        return switch (type) {
            case END -> "the end of the template";
            case TEXT -> "text";
            case STRING -> "a string";
            case PRINT_BEGIN, PRINT_END, TAG_BEGIN, TAG_END, NAME, INTEGER, FLOAT, OPERATOR -> "'" + text + "'";
        };
    }
}
