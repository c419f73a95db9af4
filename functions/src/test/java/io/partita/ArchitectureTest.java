package io.partita;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.partita.api.LocalNames;
import io.partita.api.PipelineFunction;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.partita");

    /** Each package may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "base",
            "ingest",
            "api",
            "spi",
            "template",
            "project",
            "compile",
            "artifact",
            "problem",
            "journal",
            "report",
            "task",
            "catalog",
            "replay",
            "lanes",
            "snapshot",
            "table",
            "commit",
            "protect",
            "projection",
            "lineage",
            "version",
            "hive",
            "iceberg",
            "reuse",
            "seed",
            "load",
            "stage",
            "publish",
            "maintain",
            "preview",
            "diff",
            "node",
            "destination",
            "verify",
            "state",
            "site",
            "schedule",
            "pipeline",
            "aws",
            "handler");

    @Test
    void packagesUseOnlyThoseBelowThem() {
        assertThat(CLASSES.stream()
                        .filter(type -> layerOf(type) >= 0)
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .toList())
                .isNotEmpty()
                .filteredOn(use -> layerOf(use.getTargetClass()) > layerOf(use.getOriginClass()))
                .isEmpty();
        slices().matching("io.partita.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    /** Negative for a class in none of the layers. */
    private static int layerOf(JavaClass type) {
        return LAYERS.indexOf(type.getPackageName().replaceFirst("^io\\.partita\\.(\\w+).*", "$1"));
    }

    /** Maintenance is Iceberg's alone, and the handlers warm its library up. */
    @ParameterizedTest
    @CsvSource({"hive, hive pipeline", "iceberg, iceberg pipeline maintain handler"})
    void onlyTheWiringKnowsAFormat(String format, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(List.of(users.split(" "))))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(List.of(format)))
                .check(CLASSES);
    }

    @Test
    void onlyTheAdaptersAndHandlersKnowAws() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.partita.aws", "io.partita.handler", "io.partita.google")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("software.amazon..", "com.amazonaws..")
                .check(CLASSES);
    }

    @Test
    void theCoreHasNoClockOrChanceOfItsOwn() {
        Set<String> forbidden = Set.of(
                "currentTimeMillis", "nanoTime", "getenv", "sleep", "sleepUninterruptibly", "random", "randomUUID");
        noClasses()
                .that()
                .resideInAnyPackage(packages(LAYERS.subList(LAYERS.indexOf("journal"), LAYERS.indexOf("aws"))))
                .should()
                .callMethodWhere(describe("reads or waits for the wall clock, or draws lots", call -> {
                    String owner = call.getTargetOwner().getName();
                    return !owner.startsWith("io.partita.")
                            && (forbidden.contains(call.getName())
                                    || owner.endsWith("Random")
                                    || (owner.startsWith("java.time.")
                                            && call.getName().matches("now|system.*")));
                }))
                .check(CLASSES);
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(name -> "io.partita." + name + "..").toArray(String[]::new);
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
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WRITE_BIGQUERY")
    void eachFunctionHasAHandlerThatLambdaCanConstruct(PipelineFunction function) throws ReflectiveOperationException {
        assertThat(Class.forName(function.handlerClass()).getConstructor().getDeclaringClass())
                .isAssignableTo(RequestStreamHandler.class);
    }
}
