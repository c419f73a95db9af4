package io.partita.infra;

import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.athena.CfnWorkGroup;
import software.amazon.awscdk.services.glue.CfnDatabase;
import software.amazon.awscdk.services.s3.BlockPublicAccess;
import software.amazon.awscdk.services.s3.Bucket;
import software.amazon.awscdk.services.s3.BucketEncryption;
import software.amazon.awscdk.services.s3.IBucket;
import software.amazon.awscdk.services.s3.LifecycleRule;
import software.amazon.awscdk.services.sqs.IQueue;
import software.amazon.awscdk.services.sqs.Queue;
import software.amazon.awscdk.services.sqs.QueueEncryption;
import software.constructs.Construct;

/** The bucket, the Glue database for staging tables, the Athena workgroup and the dead-letter queue. */
final class StackStorage {
    /** Tables, journals and projects never expire: only the pipeline knows which of them are still needed. */
    private static final List<String> EXPIRING_FOLDERS = List.of("results/", "scratch/", "runs/");

    private static final int EXPIRY_DAYS = 30;
    private static final int UPLOAD_DAYS = 7;
    private static final int DEAD_LETTER_DAYS = 14;

    private StackStorage() {}

    static IBucket create(Construct scope, Names names, PartitaProps props, boolean usesLakeFormation) {
        IBucket bucket = props.bucket == null ? bucket(scope) : Bucket.fromBucketName(scope, "Bucket", props.bucket);
        stagingDatabase(scope, names, usesLakeFormation);
        if (props.workgroup == null) {
            workgroup(scope, names, bucket, props.scanLimitBytes);
        }
        return bucket;
    }

    static IQueue deadLetters(Construct scope) {
        return Queue.Builder.create(scope, "DeadLetters")
                .encryption(QueueEncryption.SQS_MANAGED)
                .enforceSsl(true)
                .retentionPeriod(Duration.days(DEAD_LETTER_DAYS))
                .build();
    }

    private static Bucket bucket(Construct scope) {
        Bucket bucket = Bucket.Builder.create(scope, "Bucket")
                .encryption(BucketEncryption.S3_MANAGED)
                .blockPublicAccess(BlockPublicAccess.BLOCK_ALL)
                .enforceSsl(true)
                .removalPolicy(RemovalPolicy.RETAIN)
                .build();
        bucket.addLifecycleRule(LifecycleRule.builder()
                .abortIncompleteMultipartUploadAfter(Duration.days(UPLOAD_DAYS))
                .build());
        EXPIRING_FOLDERS.forEach(folder -> bucket.addLifecycleRule(LifecycleRule.builder()
                .prefix(folder)
                .expiration(Duration.days(EXPIRY_DAYS))
                .build()));
        return bucket;
    }

    /** By default, Lake Formation opens each new table to everyone whom IAM lets in. Staged rows must not be open like that. */
    private static void stagingDatabase(Construct scope, Names names, boolean usesLakeFormation) {
        CfnDatabase.Builder.create(scope, "StagingDatabase")
                .catalogId(names.account())
                .databaseInput(CfnDatabase.DatabaseInputProperty.builder()
                        .name(names.stagingDatabase())
                        .description("Tables that Partita has written and not yet published")
                        .createTableDefaultPermissions(usesLakeFormation ? List.of() : null)
                        .build())
                .build();
    }

    /** Its settings are not enforced, because Athena would then refuse a CTAS with an {@code external_location}. */
    private static void workgroup(Construct scope, Names names, IBucket bucket, @Nullable Long scanLimitBytes) {
        CfnWorkGroup.Builder.create(scope, "Workgroup")
                .name(names.workgroup())
                .description("Partita's queries")
                .recursiveDeleteOption(true)
                .workGroupConfiguration(CfnWorkGroup.WorkGroupConfigurationProperty.builder()
                        .enforceWorkGroupConfiguration(false)
                        .bytesScannedCutoffPerQuery(scanLimitBytes)
                        .publishCloudWatchMetricsEnabled(true)
                        .engineVersion(CfnWorkGroup.EngineVersionProperty.builder()
                                .selectedEngineVersion("Athena engine version 3")
                                .build())
                        .resultConfiguration(CfnWorkGroup.ResultConfigurationProperty.builder()
                                .outputLocation(bucket.s3UrlForObject("results/"))
                                .build())
                        .build())
                .build();
    }
}
