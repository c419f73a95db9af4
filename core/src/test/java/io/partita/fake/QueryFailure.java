package io.partita.fake;

/** Ends a query as FAILED, with a reason that starts with Athena's code. */
final class QueryFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    QueryFailure(String code, String message) {
        super(code + ": " + message);
    }
}
