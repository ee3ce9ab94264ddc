package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Results;
import qbash.contracts.run.RunView;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.RequestValidator;

@Path("/api/v1/runs/{id}")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class TranscriptResource {
    record QuestionAnswer(String gateId, JsonNode value) {}

    private final TranscriptService transcripts;
    private final QuestionService questions;
    private final RunAccess access;
    private final RunReader reader;

    TranscriptResource(TranscriptService transcripts, QuestionService questions, RunAccess access, RunReader reader) {
        this.transcripts = transcripts;
        this.questions = questions;
        this.access = access;
        this.reader = reader;
    }

    @GET
    @Path("/conversation")
    public Results<JsonNode> read(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id, @BeanParam Paging paging) {
        return transcripts.read(caller, id, paging);
    }

    @POST
    @Path("/answer")
    @Transactional
    public RunView answer(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id, byte[] body) {
        Run run = access.find(caller, id);
        QuestionAnswer given = RequestValidator.read(body, QuestionAnswer.class);
        if (!questions.answer(caller, null, given.gateId(), given.value()).equals(run.rootId())) {
            throw new QbashException(ErrorCode.NOT_FOUND, "This gate_id is another run's.");
        }
        return reader.view(caller, id, false);
    }
}
