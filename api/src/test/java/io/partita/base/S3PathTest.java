package io.partita.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class S3PathTest {
    @Test
    void aFolderDoesNotContainItsLongerNamedSibling() {
        S3Path folder = S3Path.parse("s3://b/batch1/");

        assertThat(folder.contains(S3Path.parse("s3://b/batch1/k=1"))).isTrue();
        assertThat(folder.contains(S3Path.parse("s3://b/batch10/k=1"))).isFalse();
        assertThat(folder.contains(S3Path.parse("s3://c/batch1/k=1"))).isFalse();
    }

    @Test
    void keysAreNeverDecoded() {
        assertThat(S3Path.parse("s3://b/k=50%25 a+b?#").key()).isEqualTo("k=50%25 a+b?#");
    }

    @Test
    void anotherSchemeIsRefused() {
        assertThatThrownBy(() -> S3Path.parse("gs://b/k")).hasMessageContaining("s3://bucket/path");
    }
}
