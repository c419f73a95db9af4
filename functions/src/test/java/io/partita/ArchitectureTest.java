package io.partita;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.partita.api.LocalNames;
import io.partita.api.PipelineFunction;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.partita");

    /** Each package may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "ingest",
            "base",
            "api",
            "aws",
            "template",
            "project",
            "seed",
            "compile",
            "journal",
            "report",
            "step",
            "hive",
            "iceberg",
            "stage",
            "load",
            "publish",
            "maintain",
            "plan",
            "model",
            "run",
            "handler");

    @Test
    void packagesUseOnlyThoseBelowThem() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAPackage("io.partita." + LAYERS.get(layer) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.stream()
                            .skip(layer + 1L)
                            .map(name -> "io.partita." + name + "..")
                            .toArray(String[]::new))
                    .check(CLASSES);
        }
        slices().matching("io.partita.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheAdaptersUseTheAwsSdk() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.partita.aws")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("software.amazon.awssdk..")
                .check(CLASSES);
    }

    @Test
    void noFunctionKnowsWhetherItRunsLocally() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.partita.api")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(LocalNames.class)
                .check(CLASSES);
    }

    @ParameterizedTest
    @EnumSource
    void eachFunctionHasAHandlerThatLambdaCanConstruct(PipelineFunction function) throws ReflectiveOperationException {
        assertThat(Class.forName(function.handlerClass()).getConstructor().getDeclaringClass())
                .isAssignableTo(RequestStreamHandler.class);
    }
}
