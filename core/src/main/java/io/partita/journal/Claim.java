package io.partita.journal;

/** The model execution that answers for an entry's last change, and the project execution that it belongs to. Both may be empty in an entry of version 1. */
public record Claim(String execution, String projectExecution) {

    /** The name of the project execution, which is also that of its folders under {@code runs/} and {@code reports/}. */
    public String projectRun() {
        return projectExecution.substring(projectExecution.lastIndexOf(':') + 1);
    }
}
