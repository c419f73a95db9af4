package io.partita.asl;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One state of a definition. */
sealed interface MachineState {
    /** Every way out of this state. */
    default List<Exit> exits() {
        return switch (this) {
            case TaskState task -> task.errors().exitsWith(task.exit());
            case MapState map -> map.errors().exitsWith(map.exit());
            case ChoiceState choice ->
                Stream.concat(choice.rules().stream().map(Rule::exit), Stream.of(choice.otherwise()))
                        .toList();
            case WaitState(var _, Exit exit) -> List.of(exit);
            case PassState(Exit exit) -> List.of(exit);
            case SucceedState(Exit exit) -> List.of(exit);
            case FailState _ -> List.of();
        };
    }

    /** The state's {@code Type}, which also begins the names of its history events. */
    default String type() {
        return getClass().getSimpleName().replace("State", "");
    }

    /** States and the one they begin with: a whole machine, or what a Map does with each item. */
    record Flow(String startAt, Map<String, MachineState> states) {}

    /**
     * What a state, a Choice rule or a catcher does on leaving.
     *
     * @param variables the names that {@code assign} sets
     * @param next null if the flow ends here
     */
    record Exit(
            @Nullable JsonTemplate output,
            @Nullable JsonTemplate assign,
            Set<String> variables,
            @Nullable String next) {}

    record Catcher(List<String> errors, Exit exit) {}

    record ErrorHandling(List<Retrier> retriers, List<Catcher> catchers) {
        List<Exit> exitsWith(Exit success) {
            return Stream.concat(Stream.of(success), catchers.stream().map(Catcher::exit))
                    .toList();
        }
    }

    record Rule(JsonTemplate condition, Exit exit) {}

    record TaskState(
            Resource resource,
            JsonTemplate arguments,
            @Nullable JsonTemplate timeoutSeconds,
            ErrorHandling errors,
            Exit exit)
            implements MachineState {}

    record MapState(
            @Nullable JsonTemplate items,
            @Nullable JsonTemplate itemSelector,
            @Nullable JsonTemplate maxConcurrency,
            Flow processor,
            ErrorHandling errors,
            Exit exit)
            implements MachineState {}

    /** The state's own Output and Assign are in {@code otherwise}, as they apply only when no rule matches. */
    record ChoiceState(List<Rule> rules, Exit otherwise) implements MachineState {}

    record WaitState(JsonTemplate seconds, Exit exit) implements MachineState {}

    record PassState(Exit exit) implements MachineState {}

    record SucceedState(Exit exit) implements MachineState {}

    record FailState(@Nullable JsonTemplate error, @Nullable JsonTemplate cause) implements MachineState {}
}
