# Any of scikit-learn's, by its path: classifier=sklearn.svm.SVC. By this name, logistic regression.
_target_: sklearn.linear_model.LogisticRegression
