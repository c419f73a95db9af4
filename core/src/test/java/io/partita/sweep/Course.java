package io.partita.sweep;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.partita.api.LocalNames;
import io.partita.sweep.Mishap.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The calls and states of an undisturbed run, from which follow the mishaps that can befall it. */
final class Course implements Testbed.Watcher {
    private static final Pattern WORKING_FILE = Pattern.compile(
            "PutObject \\S*" + Pattern.quote(LocalNames.BUCKET) + "/(?!journals/|scratch/|data/|runs/[^/]+/results/)");

    /** What a model's execution writes outside its own folder. */
    private static final Pattern FOR_THE_REPORT = Pattern.compile("runs/[^/]+/(compiled|details|results)/");

    /** @param isLasting false for a working file or a report, which have no bearing on the table's later runs */
    private record Call(boolean isOfTheModel, boolean isLasting) {}

    private final List<Call> calls = new ArrayList<>();
    private final Multiset<Kind> positions = HashMultiset.create();

    /** The positions that came before the model's first call; null until then. */
    private Multiset<Kind> beforeTheModel;

    @Override
    public synchronized void changed(String operation, String target) {
        boolean isOfTheModel = Mishap.isOfAModel(operation, target)
                || FOR_THE_REPORT.matcher(target).find();
        if (beforeTheModel == null && isOfTheModel) {
            beforeTheModel = HashMultiset.create(positions);
        }
        Stream.of(Kind.values())
                .filter(kind -> kind.canStrike(operation, target))
                .forEach(positions::add);
        calls.add(new Call(
                isOfTheModel, !WORKING_FILE.matcher(operation + " " + target).lookingAt()));
    }

    @Override
    public synchronized void entered() {
        positions.add(Kind.STOP);
    }

    /** Of outages that leave the same behind, it gives one or, for a way with a rival, one of either kind. */
    synchronized List<Mishap> mishaps(boolean withRival) {
        return Stream.of(Kind.values())
                .flatMap(kind ->
                        IntStream.range(0, positions.count(kind)).mapToObj(position -> new Mishap(kind, position)))
                .filter(mishap -> switch (mishap.kind()) {
                    case OUTAGE_BEFORE -> leavesSomethingNew(mishap.position());
                    // Unless an execution begins or ends there, it is the outage before the next call.
                    case OUTAGE_AFTER ->
                        withRival ? leavesSomethingNew(mishap.position() + 1) : isBorder(mishap.position() + 1);
                    case RIVAL ->
                        withRival && (calls.get(mishap.position()).isOfTheModel || isBorder(mishap.position()));
                    default -> true;
                })
                .toList();
    }

    /** Whether a mishap ends the run before the model has made a call. */
    synchronized boolean precedesTheModel(Mishap mishap) {
        return mishap.kind() != Kind.RIVAL && mishap.position() < beforeTheModel.count(mishap.kind());
    }

    private boolean leavesSomethingNew(int callsDone) {
        return isBorder(callsDone) || calls.get(callsDone - 1).isLasting;
    }

    private boolean isBorder(int callsDone) {
        return callsDone == 0
                || callsDone == calls.size()
                || calls.get(callsDone - 1).isOfTheModel != calls.get(callsDone).isOfTheModel;
    }
}
