# The CLI, for a Cloud Run job or Kubernetes. See docs/install.md.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY . .
RUN mvn -B -q -Dmaven.test.skip=true -pl functions/cli -am package

FROM eclipse-temurin:21-jre
COPY --from=build /build/functions/cli/target/swapload.jar /opt/swapload.jar
USER 65532:65532
WORKDIR /work
# Without its performance counters the JVM writes no file, so the root can be read-only.
ENTRYPOINT ["java", "-XX:-UsePerfData", "-XX:+UseSerialGC", "-XX:MaxRAMPercentage=50", "-jar", "/opt/swapload.jar"]
CMD ["--help"]
