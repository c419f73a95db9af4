package org.apache.iceberg.util;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.concurrent.ExecutorService;

/**
 * Hides Iceberg's class of this name in these tests, so that the library works on its caller's thread. It otherwise
 * sleeps for 10 ms whenever it waits for its pool, several times a commit, and no setting changes that.
 */
public final class ThreadPools {
    public static final int WORKER_THREAD_POOL_SIZE = 1;

    private ThreadPools() {}

    public static ExecutorService getWorkerPool() {
        return MoreExecutors.newDirectExecutorService();
    }

    public static ExecutorService getDeleteWorkerPool() {
        return getWorkerPool();
    }
}
