// The entry point of a survey process.
import { constants, getPriority, setPriority } from 'node:os';
import { surveyService, type SurveyListener, type SurveyService } from '../vision/survey/service';
import { serveParent } from './parent-process';

serveParent((engine: SurveyListener): SurveyService => {
  const service = surveyService(engine);
  return {
    ...service,
    survey(...job) {
      // Tracking goes first. The networks' threads start later, and so take this priority too.
      setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
      return service.survey(...job);
    },
  };
});
