package io.partita.cli.doctor;

import com.google.common.primitives.Ints;
import io.partita.api.StackSettings;
import io.partita.cli.stack.Deployment;
import io.partita.cli.stack.Stack;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.servicequotas.ServiceQuotasClient;
import software.amazon.awssdk.services.servicequotas.model.NoSuchResourceException;
import software.amazon.awssdk.services.servicequotas.model.ServiceQuota;

/** The account's quotas against what one run takes. The pipeline waits for room, so a low one is only a warning. */
final class QuotaChecks {
    private static final String CHECK = "quotas";
    private static final String ACTIONS = "servicequotas:GetServiceQuota and servicequotas:GetAWSDefaultServiceQuota";

    private record Quota(String service, String code, String name) {}

    private static final Quota QUERIES = new Quota("athena", "L-FC5F6546", "Athena's active DML queries");
    private static final Quota FUNCTIONS = new Quota("lambda", "L-B99A9384", "Lambda's concurrent executions");

    private QuotaChecks() {}

    static List<CheckResult> of(Stack stack) {
        if (stack.localEndpoint().isPresent()) {
            return List.of(CheckResult.skipped(CHECK, "The local stack belongs to no account."));
        }
        Optional<Integer> stated =
                stack.deployment().output(Deployment.MAX_QUERIES).map(Ints::tryParse);
        int needed = stated.orElse(StackSettings.DEFAULT_MAX_QUERIES);
        String need = "maxQueries is " + needed + (stated.isPresent() ? "" : " unless you have changed it");
        return Stream.of(QUERIES, FUNCTIONS)
                .map(quota -> new Probe(CHECK, "the quota of " + quota.name(), ACTIONS)
                        .attempt(() -> compare(quota, valueOf(quota, stack), needed, need)))
                .toList();
    }

    private static CheckResult compare(Quota quota, long value, int needed, String need) {
        String message = "The quota of %s is %d, and %s.".formatted(quota.name(), value, need);
        return value >= needed
                ? CheckResult.ok(CHECK, message)
                : CheckResult.warning(
                        CHECK,
                        message + " Runs will be slow, and may fail.",
                        "Ask for more in Service Quotas (%s, %s), or deploy with a lower maxQueries."
                                .formatted(quota.service(), quota.code()));
    }

    /** The account's own value, or else AWS's default. */
    private static long valueOf(Quota quota, Stack stack) {
        try (ServiceQuotasClient client = stack.awsFor("SERVICE_QUOTAS").build(ServiceQuotasClient.builder())) {
            ServiceQuota found;
            try {
                found = client.getServiceQuota(
                                get -> get.serviceCode(quota.service).quotaCode(quota.code))
                        .quota();
            } catch (NoSuchResourceException _) {
                found = client.getAWSDefaultServiceQuota(
                                get -> get.serviceCode(quota.service).quotaCode(quota.code))
                        .quota();
            }
            return found.value().longValue();
        }
    }
}
