package io.partita.local.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.local.gateway.RestRequest;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Workload identity federation, which trusts everyone here. A token is the AWS access key that asked for it. */
final class FederationTokens {
    private static final Pattern ACCESS_KEY = Pattern.compile("AWS4-HMAC-SHA256 Credential=([^/]+)/");
    private static final Duration LIFE = Duration.ofHours(1);

    private FederationTokens() {}

    static Object exchange(RestRequest request) {
        Matcher key = ACCESS_KEY.matcher(URLDecoder.decode(request.form().getOrDefault("subject_token", ""), UTF_8));
        Errors.require(key.find(), "The subject_token is not a signed request to AWS.");
        return Map.of(
                "access_token",
                key.group(1),
                "issued_token_type",
                "urn:ietf:params:oauth:token-type:access_token",
                "token_type",
                "Bearer",
                "expires_in",
                LIFE.toSeconds());
    }

    static Object impersonate(RestRequest request) {
        Errors.require(!request.bearer().isEmpty(), "The request has no access token.");
        return Map.of(
                "accessToken",
                request.bearer(),
                "expireTime",
                Instant.now().plus(LIFE).truncatedTo(ChronoUnit.SECONDS).toString());
    }
}
