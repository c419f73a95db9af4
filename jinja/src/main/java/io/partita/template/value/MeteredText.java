package io.partita.template.value;

/** Text that charges for every character read, so that a pattern's endless backtracking meets the limit on steps. */
public record MeteredText(String text) implements CharSequence {
    @Override
    public char charAt(int index) {
        Limits.visit(3);
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
