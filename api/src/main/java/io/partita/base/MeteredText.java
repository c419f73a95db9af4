package io.partita.base;

/** Text that tells a meter of every character read, so that the meter can stop a pattern's endless backtracking. */
public record MeteredText(String text, Runnable meter) implements CharSequence {
    @Override
    public char charAt(int index) {
        meter.run();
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
