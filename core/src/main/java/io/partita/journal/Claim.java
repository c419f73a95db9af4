package io.partita.journal;

/** The model execution that last changed an entry, and its project execution. Both may be empty in version 1. */
public record Claim(String execution, String projectExecution) {

    /** The name of the project execution, which is also that of its folders under {@code runs/} and {@code reports/}. */
    public String projectRun() {
        return projectExecution.substring(projectExecution.lastIndexOf(':') + 1);
    }
}
