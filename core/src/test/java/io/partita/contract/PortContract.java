package io.partita.contract;

import io.partita.base.S3Path;
import io.partita.spi.Ports;
import java.util.concurrent.atomic.AtomicInteger;

/** What the pipeline counts on from a port. Each contract runs against the fake, and against the adapter for AWS. */
public abstract class PortContract {
    private static final AtomicInteger COUNT = new AtomicInteger();

    final Ports ports;

    /** No other test uses it, as a database or as the name of an execution. */
    final String name = "contract_" + COUNT.incrementAndGet();

    /** An empty folder. */
    final S3Path folder;

    protected PortContract(Ports ports) {
        this.ports = ports;
        this.folder = new S3Path(ports.settings().bucket(), "contracts/" + name);
    }
}
