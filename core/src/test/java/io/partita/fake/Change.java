package io.partita.fake;

import java.util.List;

/**
 * A call that changes something, and has yet to be carried out.
 *
 * @param operation AWS's name for it, such as {@code PutObject}
 * @param target the path, table or statement that it is about
 * @param items its effects, of which a batch has one for each item
 */
public record Change(String operation, String target, List<Runnable> items) {
    /** As in a batch, an item that fails does not keep the others from being done. */
    public void carryOut() {
        RuntimeException first = null;
        for (Runnable item : items) {
            try {
                item.run();
            } catch (RuntimeException failure) {
                first = first == null ? failure : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
