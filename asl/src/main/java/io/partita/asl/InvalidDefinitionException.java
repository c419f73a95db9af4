package io.partita.asl;

/** A definition that AWS would refuse, or that uses something this interpreter does not implement. */
public final class InvalidDefinitionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidDefinitionException(String place, String problem) {
        super((place.isEmpty() ? "/" : place) + ": " + problem);
    }
}
