package io.partita.infra;

import io.partita.api.RunKeys;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.project.GoogleKeys;
import java.util.List;
import java.util.regex.Pattern;

/** What the text of a setting must look like. */
enum Form {
    NAME("[A-Za-z][A-Za-z0-9-]{0,63}", "a letter followed by at most 63 letters, digits or hyphens"),
    SCHEDULE(RunKeys.SCHEDULE_NAME, "a name of at most 64 letters, digits, hyphens or underscores"),
    BUCKET("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]", "a bucket's name"),
    DATABASE("[\\w-]{1,255}", "the name of a Glue database"),
    PREFIX("[a-z0-9_-]{2,200}", "the start of a database's name, in lower case and without a star, such as pr_"),
    WORKGROUP("[\\w.-]{1,128}", "the name of an Athena workgroup"),
    CATALOG(
            "\\d{12}|arn:[\\w-]+:lambda:[\\w-]+:\\d{12}:function:[\\w:-]+",
            "an account's id, or the ARN of a connector's function"),
    KEY("arn:[\\w-]+:kms:[\\w-]+:\\d{12}:key/[\\w-]+", "a key's ARN, such as arn:aws:kms:REGION:ACCOUNT:key/ID"),
    TOPIC("arn:[\\w-]+:sns:[\\w-]+:\\d{12}:[\\w-]{1,256}", "a topic's ARN, such as arn:aws:sns:REGION:ACCOUNT:NAME"),
    SECRET(
            "arn:[\\w-]+:secretsmanager:[\\w-]+:\\d{12}:secret:[\\w/+=.@-]+-\\w{6}",
            "the whole ARN of a secret, such as arn:aws:secretsmanager:REGION:ACCOUNT:secret:NAME-AbCdEf"),
    PROVIDER(
            "//iam\\.googleapis\\.com/projects/\\d+/locations/global/workloadIdentityPools/[\\w-]+/providers/[\\w-]+",
            "a provider's name, such as //iam.googleapis.com/projects/NUMBER/locations/global/workloadIdentityPools/POOL/providers/PROVIDER"),
    SERVICE_ACCOUNT("[\\w.-]+@[\\w.-]+\\.gserviceaccount\\.com", "the address of a service account"),
    EMAIL("[^\\s@]+@[^\\s@]+\\.[^\\s@]+", "an email address");

    private final Pattern pattern;
    private final String expected;

    Form(String pattern, String expected) {
        this.pattern = Pattern.compile(pattern);
        this.expected = expected;
    }

    /** A value that CloudFormation fills in later cannot be checked here, and cannot be part of a name of ours. */
    String check(String setting, String value) {
        boolean filledInLater = Names.isToken(value) && this != NAME && this != SCHEDULE;
        if (!filledInLater && !pattern.matcher(value).matches()) {
            GoogleKeys.requireNoneIn(setting, value);
            // What was meant for a secret's ARN may be the secret.
            throw new PartitaException(
                    "%s: '%s' is not %s.".formatted(setting, this == SECRET ? "..." : value, expected));
        }
        return value;
    }

    List<String> check(String setting, List<String> values) {
        return values.stream().map(value -> check(setting, value)).toList();
    }

    /** Of a catalog's backer. A value that is filled in later counts as a function if its text shows that. */
    static boolean isFunction(String backer) {
        return backer.contains(":lambda:");
    }

    static List<S3Path> locations(String setting, List<String> texts) {
        return texts.stream().map(text -> location(setting, text)).toList();
    }

    /** Reads a bucket's name, or {@code s3://bucket/folder}. */
    static S3Path location(String setting, String text) {
        S3Path location = S3Path.tryParse(text).orElseGet(() -> new S3Path(text, ""));
        BUCKET.check(setting, location.bucket());
        return location;
    }
}
