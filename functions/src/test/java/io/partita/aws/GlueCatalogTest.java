package io.partita.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.TableName;
import io.partita.spi.Catalog;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.GetPartitionsRequest;
import software.amazon.awssdk.services.glue.model.GetPartitionsResponse;
import software.amazon.awssdk.services.glue.model.GetTablesRequest;
import software.amazon.awssdk.services.glue.model.GetTablesResponse;
import software.amazon.awssdk.services.glue.model.GlueException;

/** The local stack forbids nothing. */
class GlueCatalogTest {
    private static final TableName TABLE = new TableName("db", "m");

    private record Refusing(String code) implements GlueClient {
        @Override
        public GetTablesResponse getTables(GetTablesRequest request) {
            throw refusal();
        }

        @Override
        public GetPartitionsResponse getPartitions(GetPartitionsRequest request) {
            throw refusal();
        }

        @Override
        public String serviceName() {
            return SERVICE_NAME;
        }

        @Override
        public void close() {}

        private RuntimeException refusal() {
            return GlueException.builder()
                    .awsErrorDetails(AwsErrorDetails.builder().errorCode(code).build())
                    .build();
        }
    }

    @Test
    void whatTheStackMayNotReadIsPassedOver() {
        Catalog catalog = new GlueCatalog(new Refusing("AccessDeniedException"));

        assertThat(catalog.readableTables("db")).isEmpty();
        assertThat(catalog.partitionsOf(TABLE).folders(null).folders()).isEmpty();
    }

    @Test
    void anyOtherFailureIsNotTakenForAnEmptyDatabase() {
        Catalog catalog = new GlueCatalog(new Refusing("ThrottlingException"));

        assertThatThrownBy(() -> catalog.readableTables("db")).isInstanceOf(GlueException.class);
        assertThatThrownBy(() -> catalog.partitionsOf(TABLE).folders(null)).isInstanceOf(GlueException.class);
    }
}
