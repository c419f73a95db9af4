package io.partita.sweep;

import io.partita.task.ModelExecution;
import java.util.regex.Pattern;

/** One thing that goes wrong in a run, at its nth state or at the nth of the calls that its kind can strike. */
public record Mishap(Kind kind, int position) {
    public static final String JOURNAL = "/journal.json";

    /** The position of a mishap that no run fails from, when it strikes every call that it can. On the fakes only. */
    public static final int EVERYWHERE = -1;

    private static final Pattern OF_A_MODEL =
            Pattern.compile("Table|Partition|Query|Copy|/journal\\.json|" + ModelExecution.RUN_NAME);

    public enum Kind {
        /** The call is not done, and no later one is. */
        OUTAGE_BEFORE,
        /** The call is done, but its reply is lost, and no later one is done. */
        OUTAGE_AFTER,
        /** The call is done, but its reply is lost and so is the SDK's retry, so that the Lambda is called again. */
        LOST_REPLY,
        /** Likewise, but in every function of the run. Its position counts the calls of each first invocation. */
        LOST_REPLIES,
        /** A conditional write of the journal is done, but its reply is lost, and the SDK repeats it in vain. */
        REPEATED_CALL,
        /** The first item of a batch is left undone, and the others are done. */
        ITEM_ERROR,
        /** The query leaves files behind and fails, for a reason that may pass. */
        QUERY_FAILS,
        /** The query takes so long that the state machine has to do the waiting. */
        QUERY_IS_SLOW,
        /** A model's step stalls after the call, is retried, and goes on later. It must then change nothing. */
        OVERLAP,
        /** The execution is stopped as it enters the state, or starts the query: in turn the model's own, and the project's above it. */
        STOP,
        /** Another writer adds rows to the table, after the call is done and before its reply arrives. */
        RIVAL;

        /** Takes AWS's name for a call that changes something, and what the call is about. */
        public boolean canStrike(String operation, String target) {
            return switch (this) {
                case OUTAGE_BEFORE, OUTAGE_AFTER, LOST_REPLY, RIVAL -> true;
                case REPEATED_CALL -> target.contains(JOURNAL);
                case ITEM_ERROR -> operation.startsWith("Batch") || operation.equals("DeleteObjects");
                case QUERY_FAILS, QUERY_IS_SLOW -> operation.equals("StartQueryExecution");
                case OVERLAP -> isOfAModel(operation, target);
                case STOP, LOST_REPLIES -> false;
            };
        }
    }

    /** False for the calls of the project's own functions. */
    static boolean isOfAModel(String operation, String target) {
        return OF_A_MODEL.matcher(operation + " " + target).find();
    }

    @Override
    public String toString() {
        return kind + (position == EVERYWHERE ? " everywhere" : "@" + position);
    }
}
