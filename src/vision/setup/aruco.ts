import type { CameraPixel } from '../../geometry/spaces';
import { loadOpenCv, type Cv, type Keep, type Mat } from '../opencv';

interface Native {
  delete(): void;
}
type MatVector = InstanceType<Cv['MatVector']>;
type Maker<Made, Args extends unknown[] = []> = new (...args: Args) => Made & Native;

/** The parts of OpenCV that its package has but does not declare. */
export interface Aruco {
  readonly DICT_4X4_50: number;
  readonly DICT_6X6_250: number;
  readonly CORNER_REFINE_SUBPIX: number;
  getPredefinedDictionary(name: number): Native;
  generateImageMarker(dictionary: Native, id: number, side: number, image: Mat, borderBits: number): void;
  readonly aruco_DetectorParameters: Maker<{ cornerRefinementMethod: number; minMarkerPerimeterRate: number }>;
  readonly aruco_RefineParameters: Maker<object, [number, number, boolean]>;
  readonly aruco_ArucoDetector: Maker<
    { detectMarkers(image: Mat, corners: MatVector, ids: Mat): void },
    [Native, Native, Native]
  >;
  readonly aruco_CharucoParameters: Maker<object>;
  readonly aruco_CharucoBoard: Maker<object, [InstanceType<Cv['Size']>, number, number, Native, Mat]>;
  readonly aruco_CharucoDetector: Maker<
    { detectBoard(image: Mat, corners: Mat, ids: Mat): void },
    [Native, Native, Native, Native]
  >;
  calibrateCameraExtended(
    objectPoints: MatVector,
    imagePoints: MatVector,
    size: InstanceType<Cv['Size']>,
    ...outputsThenFlags: [Mat, Mat, MatVector, MatVector, Mat, Mat, Mat, number]
  ): number;
}

export const loadAruco = async (): Promise<Cv & Aruco> => (await loadOpenCv()) as Cv & Aruco;

/** OpenCV's defaults, which its JavaScript build leaves to the caller. */
export const refineParameters = (cv: Aruco, keep: Keep): Native => keep(new cv.aruco_RefineParameters(10, 3, true));

export function pixelsIn({ data32F }: Mat): CameraPixel[] {
  return Array.from({ length: data32F.length / 2 }, (_, i) => [data32F[2 * i]!, data32F[2 * i + 1]!]);
}
