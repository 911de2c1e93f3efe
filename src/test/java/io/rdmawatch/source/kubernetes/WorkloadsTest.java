package io.rdmawatch.source.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.owner.Pod;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadsTest {
    @ParameterizedTest
    @CsvSource({
        "ReplicaSet, web-5d4f7b9c8, 5d4f7b9c8, Deployment, web",
        "ReplicaSet, web-5d4f7b9c8, , Deployment, web",
        "ReplicaSet, web-blue, , ReplicaSet, web-blue",
        "Job, nightly-1774864800, , CronJob, nightly",
        "Job, nightly-29581080, , CronJob, nightly",
        "Job, run-20260330, , Job, run-20260330",
        "DaemonSet, agent, , DaemonSet, agent",
        "ReplicationController, old, , ReplicationController, old",
        "StatefulSet, db, , StatefulSet, the-pod",
        "PyTorchJob, llm, , PyTorchJob, the-pod"
    })
    void aPodIsNamedAfterItsWorkloadWhereItsOwnNameIsRandom(
            String kind, String name, String hash, String ownerKind, String podName) {
        Pod.Owner owner = Workloads.resolve(
                new Pod.Owner(kind, name), hash == null ? Map.of() : Map.of("pod-template-hash", hash));
        assertThat(owner.kind()).isEqualTo(ownerKind);
        assertThat(Workloads.nameOf("the-pod", List.of(owner))).isEqualTo(podName);
    }
}
