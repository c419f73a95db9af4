package io.partita.handler;

import io.partita.maintain.MaintainTable;
import java.util.Map;

public final class MaintainTableHandler extends StepHandler {
    public MaintainTableHandler() {
        this(System.getenv());
    }

    public MaintainTableHandler(Map<String, String> environment) {
        super(environment, new MaintainTable());
    }
}
