package io.partita.pipeline;

/** An error that is no fault: a step throws it to steer the state machine, which matches its class by name. */
abstract sealed class Signal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Signal(String message) {
        super(message, null, false, false);
    }

    /** Its Retry is the wait for a long query, a lock or a slot. */
    static final class Waiting extends Signal {
        private static final long serialVersionUID = 1L;

        Waiting() {
            super("The step is still waiting, for a query or for another run");
        }
    }

    /** Its Retry pauses for a random time, so that the queries which Athena refused do not all come back at once. */
    static final class BackingOff extends Signal {
        private static final long serialVersionUID = 1L;

        BackingOff() {
            super("The step pauses before it sends a query again");
        }
    }

    /** Its Catch leads to another state than the usual next one. The message is that state's input. */
    static final class Detour extends Signal {
        private static final long serialVersionUID = 1L;

        Detour(String payload) {
            super(payload);
        }
    }

    /** The detour to detect-too-many-partitions, which has a Catch of its own. */
    static final class CtasFailed extends Signal {
        private static final long serialVersionUID = 1L;

        CtasFailed(String payload) {
            super(payload);
        }
    }
}
