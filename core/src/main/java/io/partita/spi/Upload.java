package io.partita.spi;

import java.io.OutputStream;

/** Writes an object of any size. Nothing appears before {@link #complete}, and then all of it does. */
public abstract class Upload extends OutputStream {
    @Override
    public final void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public abstract void write(byte[] bytes, int offset, int length);

    /** Makes the object, unless nothing was written. */
    public abstract void complete();

    /** Discards an upload that was not completed. */
    @Override
    public abstract void close();
}
