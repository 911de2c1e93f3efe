package io.rdmawatch.model.explain;

import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import java.util.List;

/** An agent, or this host's own state, that can be asked about the past. Each method throws {@link OperatorException} if it cannot. */
public interface Witness {
    Evidence evidence(Inquiry inquiry) throws InterruptedException;

    /** Each run of a job that it knows. */
    List<Job> runsOf(String id) throws InterruptedException;

    /** The jobs that had a host, or a pod of that name, in a window. */
    List<Job> jobsOn(String host, Span window);
}
