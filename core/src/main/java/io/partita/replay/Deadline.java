package io.partita.replay;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** How long a step may go on, and how far its earlier invocations got. */
public final class Deadline {
    /** The time that a step leaves itself to finish the piece of work it is on. */
    private static final Duration MARGIN = Duration.ofSeconds(45);

    private final Supplier<Duration> timeLeft;
    private final int waits;
    private int position;

    public Deadline(Supplier<Duration> timeLeft, Payload.Memory memory) {
        this.timeLeft = timeLeft;
        this.waits = memory.waits();
        this.position = memory.position();
    }

    public boolean isNear() {
        return timeLeft.get().compareTo(MARGIN) < 0;
    }

    /** How often in a row the step has paused. */
    public int waits() {
        return waits;
    }

    public int position() {
        return position;
    }

    /** Does the pieces that earlier invocations left: at least one, and as many as time allows. True if all are done. */
    public boolean workThrough(List<Runnable> pieces) {
        while (position < pieces.size()) {
            pieces.get(position++).run();
            if (position < pieces.size() && isNear()) {
                return false;
            }
        }
        return true;
    }
}
