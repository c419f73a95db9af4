package io.partita.local.states;

import com.google.common.base.Suppliers;
import io.partita.api.LocalNames;
import io.partita.asl.Definition;
import java.time.Instant;
import java.util.function.Supplier;

/** A deployed state machine. Its definition is read and checked when it is first needed. */
record StateMachine(String arn, Supplier<String> source, Supplier<Definition> definition, Instant created) {
    StateMachine(String arn, Supplier<String> source) {
        this(arn, source, Suppliers.memoize(() -> Definition.parse(source.get())), Instant.now());
    }

    String name() {
        return arn.substring(arn.lastIndexOf(':') + 1);
    }

    String roleArn() {
        return "arn:aws:iam::" + LocalNames.ACCOUNT + ":role/" + name();
    }

    String executionArn(String executionName) {
        return arn.replace(":stateMachine:", ":execution:") + ":" + executionName;
    }
}
